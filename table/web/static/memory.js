// What this browser remembers: its secrets, its preferences, and whatever was half typed. Every tab shares it.
import { useLayoutEffect, useState } from "./ui.js";

// A browser may refuse storage. Play then lasts until the page is closed.
const unstored = new Map();

export const kept = {
  get(key) {
    try {
      return unstored.get(key) ?? JSON.parse(localStorage.getItem(`wizardkit:${key}`)) ?? undefined;
    } catch {
      return undefined;
    }
  },
  set(key, value) {
    try {
      if (value === undefined) localStorage.removeItem(`wizardkit:${key}`);
      else localStorage.setItem(`wizardkit:${key}`, JSON.stringify(value));
      unstored.delete(key);
    } catch {
      unstored.set(key, value);
    }
  },
};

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

const MOST_DRAFTS = 40;
const MOST_TABLES = 20;
const shelf = () => `drafts:${new URLSearchParams(location.hash.slice(1)).get("table")}`;

const drafts = () => kept.get(shelf()) ?? [];
const watchers = new Set();

/** This table's drafts, the latest last. Each has a `name`, a `moment` and a `value`. */
export function useDrafts() {
  const [, redraw] = useState();
  useLayoutEffect(() => {
    watchers.add(redraw);
    return () => watchers.delete(redraw);
  }, []);
  return drafts();
}

/** With no `value`, the draft is dropped. */
export function keepDraft(name, moment, value) {
  const others = drafts().filter((draft) => draft.name !== name);
  kept.set(shelf(), [...others, ...(value === undefined ? [] : [{ name, moment, value }])].slice(-MOST_DRAFTS));
  const shelves = [shelf(), ...(kept.get("shelves") ?? []).filter((each) => each !== shelf())];
  shelves.splice(MOST_TABLES).forEach((old) => kept.set(old, undefined));
  kept.set("shelves", shelves);
  watchers.forEach((redraw) => redraw({}));
}

/** A value that outlives a reload, and goes back to `initial` when `moment` changes. */
export function useDraft(name, moment, initial) {
  const draft = useDrafts().find((each) => each.name === name && each.moment === moment);
  return [draft ? draft.value : initial, (value) => keepDraft(name, moment, value)];
}

/** Part of an answer to `t.ask`. It is there whenever that question is, for as long as the same person has the seat. */
export const useAnswer = (t, name, initial) =>
  useDraft(`${name}:${t.ask.key}`, t.ask.open ? "" : t.places[t.ask.seat].name, initial);
