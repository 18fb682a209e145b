// The bidding game: five trays, the reveal, and the hand.
import { useDraft } from "../../memory.js";
import { Choices, Chronicle, Ending, Guide, Hint, HintButton, Question, UndoButton, useInView } from "../../parts.js";
import { ReviewButton } from "../../review.js";
import { Button, Dialog, Stepper, classes, html, useEffect, useState } from "../../ui.js";
import { Card, Wizard, amounts } from "./cards.js";
import shared from "./shared.js";

export default {
  name: (t, seat) => t.board.wizards[seat].name,
  Screen,
  shared,
  tips: {
    bid: "Lore buys cards, and Fate wins. Split your Lore between the five trays, in secret. Only the top bid pays, and a tie wins nothing.",
    cast: "Tap cards that give Heka, then those that turn it into Fate. Heka does not keep. Play my hand does it all for you.",
    discard: "Tap the cards that you need least.",
    interrupt: "An Interrupt card cancels one Spell. It is best spent on a Spell that gives a lot of Fate.",
    scry: "What you see stays listed under that wizard, or under your hand.",
  },
};

function Screen({ t }) {
  const { board, ask } = t;
  // Whoever had no card to play is shown the auction's result before the next one. Undo does not show it again.
  const sold = board.auction?.turn ?? 0;
  const [seen, setSeen] = useDraft(`reveal-${t.me.seat}`, t.table.game, 0);
  const lingering = board.bidding && ask && t.hand?.idle && seen < sold;
  useEffect(() => { if (seen > sold) setSeen(sold); });
  const needed = useInView([board.turn, board.bidding, ask?.kind, lingering, t.status.over]);
  return html`<div class="bidding with-log">
    <div class="stack">
      <ul class="wizards" aria-label="Wizards">${board.wizards.map((_, seat) => html`<${Wizard} t=${t} seat=${seat} />`)}</ul>
      <${Talk} t=${t} />
      ${t.status.over ? html`<${Ending} t=${t}>${board.capped && html`<p>The turn limit ended the game.</p>`}<${ReviewButton} t=${t} /><//>`
        : lingering ? html`<${Lingering} t=${t} goOn=${() => setSeen(sold)} />`
        : board.bidding ? html`<${Auction} t=${t} needed=${needed} />` : html`<${Magic} t=${t} needed=${needed} />`}
    </div>
    <${Chronicle} t=${t} draw=${(entry) => amounts(entry.text)} />
  </div>`;
}

/** The latest remark, since the log is out of sight on a phone. */
function Talk({ t }) {
  const said = t.feed.findLast((entry) => entry.kind === "talk");
  const turnsAgo = said && t.feed.slice(t.feed.lastIndexOf(said)).filter((entry) => entry.kind === "heading").length;
  return said && turnsAgo < 2 && html`<p class="bubble" key=${said.key} aria-hidden="true">${t.name(said.seat)}: <q>${said.text}</q></p>`;
}

function Auction({ t, needed }) {
  const { ask, board, hand } = t;
  const [bids, setBids] = useDraft(`bids-${t.me.seat}`, board.turn, board.market.map(() => 0));
  const left = ask ? ask.lore - bids.reduce((sum, bid) => sum + bid) : 0;
  const [peeking, setPeeking] = useState(false);
  const lots = board.market.map((card, slot) => card && html`<li class="lot">
    <${Card} card=${hand?.market[slot] ?? card} last=${card.last} />
    <div class=${classes("tray", (ask ? bids : hand?.bids)?.[slot] > 0 && "filled")}>
      ${ask ? html`<${Stepper} label=${`Bid on ${card.title}`} value=${bids[slot]} min=${0} max=${bids[slot] + left} enterkeyhint="next" onKeyDown=${enterMovesOn}
        onChange=${(bid) => setBids(bids.map((old, place) => (place === slot ? bid : old)))} />` : hand?.bids[slot] ? `${hand.bids[slot]}, sealed` : "Sealed"}
    </div>
  </li>`);
  return html`<div class="auction stack">
    <div class="stack" ref=${needed}>
      <${Question} t=${t} />
      <${Guide} t=${t} />
      <ol class="market" aria-label=${`Turn ${board.turn}’s market`}>${lots}</ol>
    </div>
    <${Hand} t=${t} />
    ${ask && html`<div class="dock">
      <${Hint} t=${t} use=${(idea) => setBids(idea.move)} />
      <div class="actions">
        <span class="purse" role="status"><b class="lore">${left}</b><span class="wide-only"> of ${ask.lore}</span> Lore left</span>
        <${UndoButton} t=${t} /><${HintButton} t=${t} />
        <${Button} kind="peek" onClick=${() => setPeeking(true)}>Hand<//>
        <${Button} kind="primary seal" icon="scroll-unfurled" onClick=${() => t.play(bids)} onKeyDown=${(event) => event.repeat && event.preventDefault()}>Seal bids<//>
      </div>
    </div>`}
    ${peeking && html`<${Dialog} title="Your cards" onClose=${() => setPeeking(false)}><${Hand} t=${t} /><//>`}
  </div>`;
}

/** To the next tray, and from the last to the button. Only that seals the bids. */
function enterMovesOn(event) {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const stops = [...event.target.closest(".auction").querySelectorAll(".tray input, .seal")];
  stops[stops.indexOf(event.target) + 1].focus();
}

const Lingering = ({ t, goOn }) => html`<${Reveal} t=${t} />
  <${Question} t=${t}>You had no card to play in turn ${t.board.auction.turn}.<//>
  <div class="dock"><div class="actions">
    <${UndoButton} t=${t} /><${Button} kind="primary" onClick=${goOn}>On to turn ${t.board.turn}<//>
  </div></div>`;

function Magic({ t, needed }) {
  const { ask } = t;
  return html`<div class="stack" ref=${needed}>
      <${Reveal} t=${t} />
      ${ask?.choices ? html`<h2 class="hidden">Magic</h2>` : html`<${Question} t=${t} />`}
      <${Guide} t=${t} />
      <${Hand} t=${t} />
    </div>
    ${ask && html`<div class="dock">
      ${ask.choices && html`<div class="stack"><${Question} t=${t} /><${Choices} t=${t} /></div>`}
      <${Hint} t=${t} />
      <div class="actions">
        ${ask.kind === "cast" && html`<span class="purse" role="status"><b class="heka">${ask.heka}</b> Heka<span class="wide-only"> to spend</span></span>`}
        <${UndoButton} t=${t} /><${HintButton} t=${t} />
        ${ask.kind === "cast" && html`<${Button} onClick=${() => t.play("pass")}>Done<//>`}
        ${ask.auto && html`<${Button} kind="primary" icon="fairy-wand" onClick=${() => t.answer("auto")}>
          ${ask.kind === "cast" ? "Play my hand" : "Choose for me"}
        <//>`}
      </div>
    </div>`}`;
}

function Reveal({ t }) {
  const { auction } = t.board;
  return auction && html`<section aria-label="The bids">
    <ol class="reveal" key=${auction.turn}>${auction.lots.map((lot, order) => html`<li class=${classes(lot.winner !== null && lot.winner === t.me.seat && "won")} style=${{ "--order": order }}>
      <strong>${lot.card.title}</strong>
      <ul>${lot.bids.map((bid, seat) => bid > 0 && html`<li class=${classes("bid", `tint-${seat}`, seat === lot.winner && "top")}>
        <b>${bid}${lot.stronger[seat] && "+1"}</b> <span>${t.name(seat)}</span>
      </li>`)}</ul>
      <small>${lot.winner === null ? (lot.result === "tied" ? "Tied: unsold" : "No bids") : lot.winner === t.me.seat ? "✓ Yours" : `To ${t.name(lot.winner)}`}</small>
    </li>`)}</ol>
  </section>`;
}

function Hand({ t }) {
  const { ask, hand } = t;
  if (!hand) return null;
  const tappable = ask?.kind === "cast" || ask?.kind === "discard";
  const { traits, wizard, power } = t.board.wizards[t.me.seat];
  return html`<section class="stack" aria-label="Your hand">
    <h3 class="wide-only">Your hand</h3>
    ${!hand.cards.length && html`<p class="muted">Empty. Cards come from the auction.</p>`}
    <ul class="hand">${hand.cards.map((card) => {
      const note = ask?.obstacles?.[card.id];
      return html`<li key=${card.id}><${Card} card=${card} note=${note} hinted=${ask?.idea?.move === card.id}
        onClick=${tappable && !note ? () => t.play(card.id) : undefined} /></li>`;
    })}</ul>
    <small class="muted">You are ${wizard}: ${power}. Traits in play: ${traits.join(", ") || "none"}.</small>
    ${hand.deck.length > 0 && html`<p class="muted">Next in the deck: ${hand.deck.join(", ")}</p>`}
  </section>`;
}
