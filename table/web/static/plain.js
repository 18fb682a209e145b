// The screen of any game that brings none of its own: the seats, one seat's view, its moves and the story so far.
import { Composer } from "./composer.js";
import { Choices, Chronicle, Ending, Hint, HintButton, Question, Sitter, UndoButton } from "./parts.js";
import { Avatar, classes, html } from "./ui.js";

export default { name: (t, seat) => t.board.names[seat] ?? `Seat ${seat + 1}`, Screen, tips: {} };

function Screen({ t }) {
  const { ask, hand, status } = t;
  return html`<div class="with-log plain">
    <div class="stack">
      <ul class="players" aria-label="The players">
        ${t.places.map((_, seat) => html`<li class=${classes(status.waiting.includes(seat) && "deciding")}>
          <${Avatar} seat=${seat} /><strong>${t.name(seat)}</strong><${Sitter} t=${t} seat=${seat} />
        </li>`)}
      </ul>
      ${hand?.lines.length > 0 && html`<section class="panel view" aria-label="What you see">${hand.lines.map(drawLine)}</section>`}
      ${status.over ? html`<${Ending} t=${t} text=${t.feed.findLast((entry) => entry.kind === "heading")?.text} />`
        : html`<section class="panel" aria-label="Your move">
          <${Question} t=${t} />
          <${Hint} t=${t} />
          ${ask?.choices.length > 0 && html`<${Choices} t=${t} />`}
          ${ask?.typed && html`<${Composer} t=${{ ...t, ask: { ...ask, ideas: false, idea: null } }} verb="Play" placeholder="A move of your own" />`}
          <div class="actions"><${HintButton} t=${t} /><${UndoButton} t=${t} /></div>
        </section>`}
    </div>
    <${Chronicle} t=${t} />
  </div>`;
}

const drawLine = (line) => html`<p class=${line.kind} style=${{ marginLeft: `${line.indent / 2}em` }}>
  ${line.spans.map(([words, roles]) => roles.includes("strong") ? html`<strong>${words}</strong>` : words)}
</p>`;
