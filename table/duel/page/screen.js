// Word Duel: the two wizards, the spells in the air, and the judge's rulings.
import { Choices, Credit, Feed, Guide, Hint, HintButton, Question, Sitter, UndoButton, useInView, lastHeading } from "../../parts.js";
import { PlayAgain } from "../../party.js";
import { ReviewButton } from "../../review.js";
import { Avatar, Button, Confirm, ConfirmButton, Dialog, Icon, classes, counted, html, listed, useState } from "../../ui.js";
import { SpellBuilder } from "./builder.js";
import { Overrule, Ruling } from "./rulings.js";
import shared from "./shared.js";
import { KIND_ICONS, Tiles, inOrder } from "./tiles.js";

export default {
  name: (t, seat) => t.board.wizards[seat]?.name ?? "the judge",
  Screen,
  shared: { ...shared, draw },
  tips: {
    turn: "Tap words in their order (verb, adjective, thing, stuff), or type a spell your own way. One Attack that lands wins, but spent words never come back.",
    answer: "Deal with this spell. A green word is just the thing against it. Tap a ticked way out to set it up.",
    ruling: "You are the judges. Be fair: the same words get the same ruling all game.",
  },
};

const LAST_PASSES = {
  lose: { question: "Give up the duel?", warning: "This loses the duel, and cannot be undone." },
  draw: { question: "Settle for a draw?", warning: "This ends the duel, and cannot be undone." },
  win: { question: "End the duel?", warning: "You win the stalemate, and the duel is over." },
};

function Screen({ t }) {
  const { ask, board, status } = t;
  const desk = useInView([ask?.ticket, status.over]);
  return html`<div class="told duel">
    <section class="side" aria-label="The duellists">
      <div class="duellists">${board.wizards.map((wizard, seat) => html`<${Duellist} t=${t} wizard=${wizard} seat=${seat} />`)}</div>
      ${board.in_the_air.map((spell, place) => html`<p key=${spell.phrase} class=${classes("flying", `kind-${spell.kind}`, !place && ask?.kind === "answer" && "roomy-only")}>
        <${Icon} name=${KIND_ICONS[spell.kind]} />
        <span><strong>${spell.phrase}</strong><small>At ${t.name(spell.target)}: ${spell.about}</small></span>
      </p>`)}
      <div class="roomy-only panel reference" role="group" aria-label="What beats what" tabindex="0"><h2>What beats what</h2><${Elements} t=${t} /></div>
    </section>
    <section class="book" aria-label="The duel">
      <${Feed} t=${t} label="The duel so far" draw=${draw}>
        ${status.writing && html`<div class="entry narration" aria-hidden="true"><span class="writing">${status.writing.text}</span></div>`}
      <//>
      ${ask?.rulings?.length > 0 && html`<${Overrule} t=${t} />`}
    </section>
    <section class="desk panel" aria-label="Your move" ref=${desk}>
      ${status.over ? html`<${Question} t=${t}>${lastHeading(t)}<//>` : html`<${Question} t=${t} />`}
      ${ask?.kind === "answer" && html`<small class="muted">${board.in_the_air[0].about}</small>`}
      ${ask?.warning && html`<small class="muted">${ask.warning}</small>`}
      <${Guide} t=${t} />
      ${status.over ? html`<div class="actions"><${ReviewButton} t=${t} /><${PlayAgain} t=${t} /></div>`
        : !ask ? html`<${Hand} t=${t} />`
        : ask.kind === "ruling" ? html`<${Ruling} t=${t} />` : html`<${Move} key=${ask.ticket} t=${t} />`}
    </section>
  </div>`;
}

const Hand = ({ t }) => t.hand && html`<${Tiles} label="Your words" words=${inOrder(t.hand.words)} />`;

function Move({ t }) {
  const { ask } = t;
  const [dialog, setDialog] = useState();
  const close = () => setDialog(null);
  const pass = () => (ask.passing_ends ? setDialog("pass") : t.play("pass"));
  const offered = ask.kind === "breather";
  return html`${offered ? html`<${Hand} t=${t} /><${Hint} t=${t} />
      <${Choices} t=${t} choices=${[{ label: "Accept", move: "accept" }, { label: ask.pass, move: "pass" }]} />`
      : html`<${SpellBuilder} t=${t} pass=${pass} />`}
    ${ask.uses.length > 0 && html`<div class="actions uses">${ask.uses.map(({ label, move }) =>
      html`<${Button} kind="choice-button small" onClick=${() => t.play(move)}>${label}<//>`)}</div>`}
    <div class="actions moves">
      ${!offered && html`<${Button} kind=${classes("passing", !ask.lengths && !ask.ways && "primary")} onClick=${pass}>${ask.pass}<//>`}
      ${!offered && t.board.breathers && html`<${Button} icon="hourglass" onClick=${() => setDialog("breather")}>Breather<//>`}
      <${HintButton} t=${t} /><${UndoButton} t=${t} />
      <${Button} kind="narrow-only" onClick=${() => setDialog("more")}>More<//>
      <${Resign} t=${t} kind="quiet roomy" />
    </div>
    ${dialog === "pass" && html`<${Confirm} ...${LAST_PASSES[ask.passing_ends]} yes=${ask.pass} onConfirm=${() => t.play("pass")} onClose=${close} />`}
    ${dialog === "breather" && html`<${Breather} t=${t} close=${close} />`}
    ${dialog === "more" && html`<${Dialog} title="More" onClose=${close}><h3>What beats what</h3><${Elements} t=${t} /><${Resign} t=${t} kind="danger" /><//>`}`;
}

const Resign = ({ t, kind }) => html`<${ConfirmButton} kind=${kind} question="Resign the duel?" yes="Resign"
  warning=${`${t.name(1 - t.ask.seat)} wins, and it cannot be undone.`} onConfirm=${() => t.play("resign")}>Resign<//>`;

const Breather = ({ t, close }) => html`<${Dialog} title="Offer a Breather" onClose=${close}>
  <p>${t.ask.no_breather || `You both draw new words, if ${t.name(1 - t.ask.seat)} agrees. It is still your move afterwards.`}</p>
  <div class="actions">${t.ask.offers.map((offer) =>
    html`<${Button} kind="choice-button" onClick=${() => t.play({ offer })}>${counted(offer, "word")} each<//>`)}</div>
<//>`;

function draw(entry) {
  if (entry.kind === "shout") return html`<${Avatar} seat=${entry.seat} /><p><small>${entry.who}</small><q>${entry.text}!</q></p>`;
  if (entry.kind === "ruling") return html`<${Icon} name="banging-gavel" /><span>${entry.text}</span>`;
  return entry.kind === "narration" ? html`${entry.text} <${Credit} by=${entry.by} />` : null;
}

const Duellist = ({ t, wizard, seat }) => html`<div class=${classes("duellist", t.status.waiting.includes(seat) && "deciding")}>
  <div><${Avatar} seat=${seat} />
    <span class="who"><strong>${wizard.name}</strong><small>${counted(wizard.words, "word")} <${Sitter} t=${t} seat=${seat} /></small></span>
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
