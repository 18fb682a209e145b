// Word tiles, laid out so that reading them in order makes a spell.
import { Icon, classes, html, listed } from "../../ui.js";

export const KIND_ICONS = { attack: "fire-spell-cast", hindrance: "spider-web", defence: "checked-shield", trick: "magic-hat", nonsense: "smoke-bomb" };
const ROLES = { action: "verb", modifier: "adjective", form: "thing", stuff: "stuff" };
const CROWDED = 12;

export const inOrder = (words) => Object.keys(ROLES).flatMap((role) => words.filter((word) => word.role === role));

/** With `onPick` they are buttons. */
export const Tiles = ({ label, words, picked = [], onPick }) =>
  html`<div class=${classes("tiles", words.length > CROWDED && "crowded")} role="group" aria-label=${label} tabindex=${onPick ? null : 0}>
    ${words.map((word) => html`<${Tile} key=${word.word} word=${word} picked=${picked.includes(word.word)} onClick=${onPick && (() => onPick(word))} />`)}
  </div>`;

function Tile({ word, picked, onClick }) {
  const tag = onClick ? "button" : "span";
  const notes = [word.element, word.effect].filter(Boolean).join(", ");
  return html`<${tag} type=${onClick && "button"} class=${classes("tile", `kind-${word.purpose}`, word.answers_now && "answering")}
    title=${word.answers?.length ? `Answers ${listed(word.answers)}` : null} aria-pressed=${onClick && picked} onClick=${onClick}>
    <strong>${word.word}</strong>
    <small class="role">${ROLES[word.role]}</small>
    ${word.purpose && html`<small class="purpose"><${Icon} name=${KIND_ICONS[word.purpose]} /><span> ${word.purpose}</span></small>`}
    ${word.answers_now ? html`<small class="notes answers">answers ${word.answers_now}</small>` : notes && html`<small class="notes">${notes}</small>`}
  <//>`;
}
