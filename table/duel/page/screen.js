// Word Duel: the two wizards, the spells in the air, and the judge's rulings.
import { useDraft } from "../../memory.js";
import { Choices, Credit, Feed, Guide, Hint, HintButton, PlayAgain, Question, Sitter, UndoButton, verdict } from "../../parts.js";
import { ReviewButton } from "../../review.js";
import { Avatar, Button, Dialog, Icon, Switch, classes, html, listed, useState } from "../../ui.js";
import { KIND_ICONS, SpellBuilder, Tile } from "./tiles.js";

export default {
  name: (t, seat) => t.board.wizards[seat]?.name ?? "the judge",
  Screen,
  tips: {
    turn: "Tap two or more words, in the order you would say them. One Attack that lands wins the duel, but spent words never come back. Stuck? Try Hint.",
    answer: "You must deal with this spell. A green word is just the thing against it. Tap a ticked way out to set it up, or make your own answer from your words.",
    ruling: "You are the judges. Be fair: the same words get the same ruling all game.",
  },
};

const KINDS = ["attack", "hindrance", "defence", "trick", "nonsense"];

function Screen({ t }) {
  const { ask, board, status } = t;
  const [elements, setElements] = useState(false);
  return html`<div class="told duel">
    <section class="side" aria-label="The duellists">
      <div class="duellists">${board.wizards.map((wizard, seat) => html`<${Duellist} t=${t} wizard=${wizard} seat=${seat} />`)}</div>
      ${board.in_the_air.map((spell, place) => html`<p key=${spell.phrase} class=${classes("flying", `kind-${spell.kind}`, !place && ask?.kind === "answer" && "roomy-only")}>
        <${Icon} name=${KIND_ICONS[spell.kind]} />
        <span><strong>${spell.phrase}</strong><small>At ${t.name(spell.target)}: ${spell.about}</small></span>
      </p>`)}
      <div class="roomy-only panel"><h2>What beats what</h2><${Elements} t=${t} /></div>
    </section>
    <section class="book" aria-label="The duel">
      <${Feed} t=${t} label="The duel so far" draw=${draw}>
        ${status.writing && html`<div class="entry narration" aria-hidden="true"><span class="writing">${status.writing.text}</span></div>`}
      <//>
      ${ask?.overrule && html`<div class="last-word">
        <span>Disagree with the last ruling?</span>
        <${Button} kind="small" icon="banging-gavel" onClick=${() => t.play("overrule")}>Overrule<//>
      </div>`}
    </section>
    <section class="desk panel stack" aria-label="Your move">
      ${status.over ? html`<${Question} t=${t}>${verdict(t)}<//>` : html`<${Question} t=${t} />`}
      ${ask?.kind === "answer" && html`<p class="muted">${board.in_the_air[0].about}</p>`}
      ${ask?.warning && html`<p class="muted">${ask.warning}</p>`}
      <${Guide} t=${t} />
      ${ask?.kind === "ruling" ? html`<${Ruling} t=${t} />`
        : ask && ask.kind !== "breather" ? html`<${SpellBuilder} t=${t} />`
        : t.hand && !status.over && html`<div class="tiles">${t.hand.words.map((word) => html`<${Tile} word=${word} />`)}</div>`}
      ${ask?.kind === "breather" && html`<${Hint} t=${t} />
        <${Choices} t=${t} choices=${[{ label: "Accept", move: "accept" }, { label: ask.pass, move: "pass" }]} />`}
      ${ask && ask.kind !== "ruling" && html`<div class="actions extras">
        <${HintButton} t=${t} /><${UndoButton} t=${t} />
        <${Button} kind="narrow-only" onClick=${() => setElements(true)}>Counters<//>
        <details><summary class="button">More</summary><div class="actions">
          ${ask.offers?.map((offer) => html`<${Button} onClick=${() => t.play({ offer })}>Offer a Breather of ${offer}<//>`)}
          <${Button} onClick=${() => t.play("resign")}>Resign<//>
        </div></details>
      </div>`}
      ${status.over && html`<div class="actions"><${ReviewButton} t=${t} /><${PlayAgain} t=${t} /></div>`}
    </section>
    ${elements && html`<${Dialog} title="What beats what" onClose=${() => setElements(false)}><${Elements} t=${t} /><//>`}
  </div>`;
}

function draw(entry) {
  if (entry.kind === "shout") return html`<${Avatar} seat=${entry.seat} /><p><small>${entry.who}</small><q>${entry.text}!</q></p>`;
  if (entry.kind === "ruling") return html`<${Icon} name="banging-gavel" /><span>${entry.text}</span>`;
  return entry.kind === "narration" ? html`${entry.text} <${Credit} by=${entry.by} />` : null;
}

const Duellist = ({ t, wizard, seat }) => html`<div class=${classes("duellist", t.status.waiting.includes(seat) && "deciding")}>
  <div><${Avatar} seat=${seat} />
    <span class="who"><span><strong>${wizard.name}</strong> <${Sitter} t=${t} seat=${seat} /></span><small>Words: ${wizard.words}</small></span>
  </div>
  ${wizard.boldness && html`<small>Has ${wizard.boldness}</small>`}
  ${wizard.shown.length > 0 && html`<small>Has shown ${listed(wizard.shown)}</small>`}
  ${wizard.troubles.map((trouble) => html`<small class="kind-hindrance"><${Icon} name="spider-web" /> ${trouble}</small>`)}
  ${wizard.keeps.map((spell) => html`<small class=${`kind-${spell.kind}`}><${Icon} name=${KIND_ICONS[spell.kind]} /> ${spell.phrase} (${spell.about})</small>`)}
</div>`;

const Elements = ({ t }) => html`<dl class="elements">
  ${t.hand?.words.filter((word) => word.answers.length).map((word) => html`<dt class="own">${word.word}</dt><dd>answers ${listed(word.answers)}</dd>`)}
  ${Object.entries(t.board.beats).map(([element, losers]) => html`<dt>${element}</dt><dd>beats ${listed(losers)}</dd>`)}
</dl>`;

function Ruling({ t }) {
  const { ask } = t;
  const [counters, setCounters] = useDraft("counters", ask.ticket, ask.counters);
  const rule = (kind) => t.play({ ruling: counters && kind !== "nonsense" ? `${kind} counter` : kind });
  return html`${ask.against && html`<${Switch} on=${counters} onChange=${setCounters}>It is the exact answer to “${ask.against}”<//>`}
    <div class="actions verdicts">${(ask.settled ? [ask.usual] : KINDS).map((kind) => html`<${Button} icon=${KIND_ICONS[kind]}
      kind=${kind === ask.usual ? "primary" : ""} onClick=${() => rule(kind)}>${kind}<//>`)}</div>`;
}
