// The College's discs and cards, and the questions that are answered by picking one.
import { useAnswer } from "../../memory.js";
import { Choices } from "../../parts.js";
import { Avatar, Button, Icon, html } from "../../ui.js";

const SYMBOLS = { miscast: "smoke-bomb", "wrong-target": "misdirection", cast: "sparkles", overcast: "bright-explosion" };

export const Disc = ({ colour, symbol }) => html`<span class="disc-token" data-colour=${colour}><${Icon} name=${SYMBOLS[symbol]} /></span>`;

export function CardChoices({ t }) {
  const { choices, keep, seat } = t.ask;
  const [picked, setPicked] = useAnswer(t, "picked", []);
  const toggle = (move) => setPicked(picked.includes(move) ? picked.filter((each) => each !== move) : [...picked, move].slice(-keep));
  const inOrder = choices.map(({ move }) => move).filter((move) => picked.includes(move));
  return html`<ul class="picks">${choices.map(({ move, card }) => html`<li>
      <button type="button" class="pick" data-colour=${card.colour} aria-pressed=${keep ? picked.includes(move) : undefined}
        onClick=${() => (keep ? toggle(move) : t.play(move))}>
        <span class="pick-top">
          ${card.kind === "character" ? html`<${Avatar} seat=${seat} colour=${card.colour} />` : html`<${Icon} name=${card.kind === "item" ? "potion-ball" : "fairy-wand"} />`}
          <strong>${card.name}</strong>
          ${card.colour && html`<small>${card.colour}</small>`}${card.once && html`<small>one use</small>`}
        </span>
        ${card.does && html`<span>${card.does}</span>`}
        <em>${card.text}</em>
      </button>
    </li>`)}</ul>
    ${keep > 0 && html`<div class="actions keep">
      <${Button} kind="primary" disabled=${picked.length !== keep} onClick=${() => t.play(inOrder)}>
        ${picked.length === keep ? `Keep ${keep === 1 ? "this one" : "these"}` : `Pick ${keep - picked.length}${picked.length ? " more" : ""} to keep`}
      <//>
    </div>`}`;
}

/** The disc that came out of the players' own bag. */
export function DiscPicker({ t }) {
  const [colour, setColour] = useAnswer(t, "colour", "");
  const owners = t.board.wizards.flatMap((wizard) => wizard.colours.map((each) => [each, wizard.name]));
  return html`<fieldset class="choice colours">
      <legend>Its colour, and then its symbol</legend>
      ${[...owners, [""]].map(([value, owner]) => html`<label data-colour=${value}>
        <input type="radio" name="colour" checked=${value === colour} onChange=${() => setColour(value)} />
        <strong>${value || "any other"}</strong> ${owner && html`<small>(${owner})</small>`}
      </label>`)}
    </fieldset>
    <div class="symbols" role="group" aria-label="Its symbol">${t.board.symbols.map(({ id, name }) => html`<button type="button" class="button" onClick=${() => t.play({ colour, symbol: id })}>
      <${Disc} colour=${colour} symbol=${id} />${name}
    </button>`)}</div>
    <${Choices} t=${t} choices=${t.ask.actions} />`;
}
