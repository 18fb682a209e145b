// The small parts that every screen uses. Preact sets all text as text, and nothing here parses HTML.
import { h, html, render, useEffect, useLayoutEffect, useRef, useState } from "./vendor/preact-htm.js";

export { h, html, render, useEffect, useLayoutEffect, useRef, useState };

const FACES = ["wizard-face", "warlock-hood", "witch-face", "cowled", "barn-owl", "frog-prince", "hooded-figure", "witch-flight", "magic-broom", "cauldron"];

export const Icon = ({ name }) =>
  html`<svg class="icon" aria-hidden="true"><use href=${`static/vendor/icons.svg#${name}`} /></svg>`;

export const Avatar = ({ seat, colour }) =>
  html`<span class=${`avatar tint-${seat}`} data-colour=${colour}><${Icon} name=${FACES[seat % FACES.length]} /></span>`;

export const Button = ({ icon, kind = "", children, ...rest }) =>
  html`<button type="button" class=${`button ${kind}`} ...${rest}>${icon && html`<${Icon} name=${icon} />`}<span>${children}</span></button>`;

export const Switch = ({ on, onChange, children }) =>
  html`<label class="switch">
    <input type="checkbox" role="switch" checked=${on} onChange=${() => onChange(!on)} />
    <span>${children}</span>
  </label>`;

/** A box that is empty, or below `min`, counts as `min`. What was typed stays until the focus leaves, so it can be finished. */
export function Stepper({ label, value, min, max, onChange, ...input }) {
  const [unfinished, setUnfinished] = useState(null);
  function set(next, typed = null) {
    setUnfinished(typed);
    onChange(Math.max(min, Math.min(max, Math.trunc(next) || min)));
  }
  const typed = ({ target }) => set(target.valueAsNumber, target.valueAsNumber >= min ? null : target.value);
  function left({ target }) {
    setUnfinished(null);
    target.value = value;
  }
  // Buttons that can do nothing stay focusable, so that the keyboard does not lose its place.
  return html`<span class="stepper">
    <button type="button" tabindex="-1" aria-label=${`Less: ${label}`} aria-disabled=${value <= min} onClick=${() => set(value - 1)}>−</button>
    <input type="number" inputmode="numeric" aria-label=${label} min=${min} max=${max} value=${unfinished ?? value} placeholder=${min}
      onInput=${typed} onFocus=${(event) => event.target.select()} onBlur=${left} ...${input} />
    <button type="button" tabindex="-1" aria-label=${`More: ${label}`} aria-disabled=${value >= max} onClick=${() => set(value + 1)}>+</button>
  </span>`;
}

export function Dialog({ title, onClose, wide, children }) {
  const dialog = useRef();
  useLayoutEffect(() => dialog.current.showModal(), []);
  const close = () => dialog.current.close();
  return html`<dialog ref=${dialog} class=${wide ? "wide" : ""} aria-label=${title} onclose=${onClose}
    onClick=${(event) => event.target === dialog.current && close()}>
    <section class="sheet">
      <header><h2>${title}</h2><${Button} kind="quiet" onClick=${close}>Close<//></header>
      ${children}
    </section>
  </dialog>`;
}

const DOUBLE_TAP_MS = 400;

/** A button for what cannot be taken back. It asks the `question`, with a `warning` under it, and `yes` calls `onConfirm`. */
export function ConfirmButton({ question, warning, yes, no = "Keep playing", onConfirm, children, ...button }) {
  const [asking, setAsking] = useState(false);
  return html`<${Button} ...${button} onClick=${() => setAsking(true)}>${children}<//>
    ${asking && html`<${Confirm} ...${{ question, warning, yes, no, onConfirm }} onClose=${() => setAsking(false)} />`}`;
}

/** The safe answer has the focus, and the other wakes too late for the second half of a double tap. */
export function Confirm({ question, warning, yes, no = "Keep playing", onConfirm, onClose }) {
  const dialog = useRef();
  const [awake, setAwake] = useState(false);
  useLayoutEffect(() => {
    dialog.current.showModal();
    const waking = setTimeout(() => setAwake(true), DOUBLE_TAP_MS);
    return () => clearTimeout(waking);
  }, []);
  const close = () => dialog.current.close();
  return html`<dialog ref=${dialog} class="confirm" role="alertdialog" aria-label=${question} onclose=${onClose}>
    <h2>${question}</h2>
    ${warning && html`<p>${warning}</p>`}
    <div class="answers">
      <${Button} kind="primary" onClick=${close}>${no}<//>
      <${Button} kind="danger" disabled=${!awake} onClick=${() => { close(); onConfirm(); }}>${yes}<//>
    </div>
  </dialog>`;
}

export const submitting = (action) => (event) => {
  event.preventDefault();
  action();
};

export const classes = (...names) => names.filter(Boolean).join(" ");

export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
