// Slap Fight on the shared screen: the duel that is being fought, or the result that the server is holding up.
import { html } from "../../ui.js";
import { Slaps, Stage } from "./stage.js";

const REACTIONS = 4;

export default {
  styles: new URL("shared.css", import.meta.url),
  Stage: Ring,
  Score: ({ t, seat }) => html`<${Slaps} wizard=${t.board.wizards[seat]} />`,
  headline(t) {
    const { duel, phase } = t.board;
    if (t.result) return t.result.duel.tie ? "A tie!" : `${t.name(t.result.duel.winner)} wins duel ${t.result.duel.number}`;
    if (!duel) return "Choose your wizards";
    const doing = { items: "Any magic items?", insult: duel.tie ? "One more prompt each" : "Insults are being written", vote: "Slap the weaker insult!" };
    return `Duel ${duel.number}: ${doing[phase]}`;
  },
};

function Ring({ t }) {
  if (t.board.phase === "wizard") return html`<${Entrances} t=${t} />`;
  const duel = t.result?.duel ?? t.board.duel;
  // Once a tie has been announced, the room needs the insults and not the old votes.
  const votes = t.result ? { ...duel.votes, reactions: duel.votes.reactions.slice(0, REACTIONS) } : null;
  const words = duel?.said.map((line) => line.text).join("").length;
  return duel && html`<div class="ring" key=${t.result?.number} style=${{ "--letters": words }}><${Stage} t=${t} duel=${{ ...duel, votes }} /></div>`;
}

const Entrances = ({ t }) => html`<ul class="entrances">${t.board.wizards.map((wizard, seat) => wizard.name && html`<li key=${seat} class=${`tint-${seat}`}>
  <strong>${wizard.player && `${wizard.player} is `}${wizard.name}</strong><span>${wizard.rule}</span>
</li>`)}</ul>`;
