// The screen of any game that brings none of its own: the seats, one seat's view, its moves and the story so far.
import { Composer } from "./composer.js";
import { Choices, Chronicle, Ending, Hint, HintButton, Question, Sitter, Story, UndoButton, useInView } from "./parts.js";
import { Avatar, classes, html } from "./ui.js";

export default { name: (t, seat) => t.board.names[seat] ?? `Seat ${seat + 1}`, Screen: Plain, shared: { Stage }, tips: {} };

/** A game's own page can use it too. Its children are drawn above the view. */
export function Plain({ t, children }) {
  const { hand, status } = t;
  return html`<div class="with-log plain">
    <div class="stack">
      <ul class="players" aria-label="The players">
        ${t.places.map((_, seat) => html`<li class=${classes(status.waiting.includes(seat) && "deciding")}>
          <${Avatar} seat=${seat} /><strong>${t.name(seat)}</strong><${Sitter} t=${t} seat=${seat} />
        </li>`)}
      </ul>
      ${children}
      ${hand?.lines?.length > 0 && html`<section class="panel view" aria-label="What you see">${hand.lines.map(drawLine)}</section>`}
      <${YourMove} t=${t} />
    </div>
    <${Chronicle} t=${t} />
  </div>`;
}

/** On the shared screen, a game's own page draws what a watcher would see. */
function Stage({ t }) {
  return html`${t.table.page && html`<${t.game.Screen} t=${t} />`}<${Story} t=${t} />`;
}

/** The question with every way to answer it, or else the ending. */
export function YourMove({ t }) {
  const { ask } = t;
  const needed = useInView([ask?.ticket, t.status.over]);
  if (t.status.over) return html`<${Ending} t=${t} />`;
  return html`<section class="panel" aria-label="Your move" ref=${ask && needed}>
    <${Question} t=${t} />
    <${Hint} t=${t} />
    ${ask?.choices.length > 0 && html`<${Choices} t=${t} />`}
    ${ask?.typed && html`<${Composer} t=${{ ...t, ask: { ...ask, ideas: false, idea: null } }} verb="Play" placeholder="A move of your own" />`}
    <div class="actions"><${HintButton} t=${t} /><${UndoButton} t=${t} /></div>
  </section>`;
}

const drawLine = (line) => html`<p class=${line.kind} style=${{ marginLeft: `${line.indent / 2}em` }}>
  ${line.spans.map(([words, roles]) => roles.includes("strong") ? html`<strong>${words}</strong>` : words)}
</p>`;
