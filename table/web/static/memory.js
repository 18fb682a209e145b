// What this browser remembers: its secrets, its preferences, and whatever was half typed.
import { useState } from "./ui.js";

function store(kind) {
  // A browser may refuse storage. Play then lasts until the page is closed.
  const fallback = new Map();
  return {
    get(key) {
      try {
        return JSON.parse(window[kind].getItem(`wizardkit:${key}`)) ?? fallback.get(key);
      } catch {
        return fallback.get(key);
      }
    },
    set(key, value) {
      try {
        window[kind].setItem(`wizardkit:${key}`, JSON.stringify(value));
      } catch {
        fallback.set(key, value);
      }
    },
  };
}

export const kept = store("localStorage");
const drafts = store("sessionStorage");

/** The host's key, or else a secret of this browser's own, which the seats that it takes are tied to. */
export function token() {
  if (!kept.get("token")) {
    const bytes = crypto.getRandomValues(new Uint8Array(18));
    kept.set("token", Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return kept.get("host") ?? kept.get("token");
}

export function useKept(key, initial) {
  const [, redraw] = useState();
  return [kept.get(key) ?? initial, (value) => { kept.set(key, value); redraw({}); }];
}

/** A value that outlives a reload, and goes back to `initial` when `moment` changes. */
export function useDraft(name, moment, initial) {
  const [, redraw] = useState();
  const key = `${location.hash}:${name}`;
  const draft = drafts.get(key);
  return [draft?.moment === moment ? draft.value : initial, (value) => { drafts.set(key, { moment, value }); redraw({}); }];
}
