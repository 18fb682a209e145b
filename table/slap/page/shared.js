// Slap Fight on the shared screen: the duel that is being fought, or the result that the server is holding up.
import { html, useLayoutEffect, useRef } from "../../ui.js";
import { Slaps, Stage } from "./stage.js";

const REACTIONS = 3;
const SMALLEST = 0.3;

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
  const ring = useRef();
  const duel = t.result?.duel ?? t.board.duel;
  useLayoutEffect(() => {
    if (!ring.current) return;
    const resizing = new ResizeObserver(() => ring.current && fit(ring.current));
    resizing.observe(ring.current);
    return () => resizing.disconnect();
  }, [duel]);
  if (t.board.phase === "wizard") return html`<${Entrances} t=${t} />`;
  if (!duel) return null;
  // There is room for what matters now: the magic, then the insults, then the votes for as long as they are held up.
  const votes = t.result && { ...duel.votes, reactions: duel.votes.reactions.slice(0, REACTIONS) };
  const shown = { ...duel, votes, magic: duel.said.length ? [] : duel.magic };
  return html`<div class="ring" key=${t.result?.number} ref=${ring}><${Stage} t=${t} duel=${shown} /></div>`;
}

function fit(ring) {
  for (let size = 1; size > SMALLEST; size -= 0.04) {
    ring.style.fontSize = `${size}rem`;
    if (ring.firstChild.offsetHeight <= ring.clientHeight) return;
  }
}

const Entrances = ({ t }) => html`<ul class="entrances">${t.board.wizards.map((wizard, seat) => wizard.name && html`<li key=${seat} class=${`tint-${seat}`}>
  <strong>${wizard.player && `${wizard.player} is `}${wizard.name}</strong><span>${wizard.rule}</span>
</li>`)}</ul>`;
