// The bidding game on the shared screen: the market, then the bids turning over, then each wizard's magic.
import { Story } from "../../parts.js";
import { classes, html } from "../../ui.js";
import { Card, amounts } from "./cards.js";

export default {
  styles: new URL("shared.css", import.meta.url),
  Stage,
  Score,
  draw: (entry) => amounts(entry.text),
  headline(t) {
    if (t.result) return `Turn ${t.result.auction.turn}: The bids are in`;
    return `Turn ${t.board.turn}: ${t.board.bidding ? "Place your secret bids" : `Magic from ${t.name(t.board.caster)}`}`;
  },
};

function Stage({ t }) {
  if (t.result) return html`<${Sales} t=${t} key=${t.result.number} />`;
  return html`${t.board.bidding && html`<ol class="market" key=${t.board.turn} aria-label="The market">
      ${t.board.market.map((card) => card && html`<li><${Card} card=${card} last=${card.last} /></li>`)}
    </ol>`}
    <${Story} t=${t} />`;
}

const Sales = ({ t }) => html`<ol class="market sales" aria-label="The bids">${t.result.auction.lots.map((lot, order) => html`<li style=${{ "--order": order * 2 }}>
  <${Card} card=${lot.card} />
  <p class=${classes("sale", lot.winner !== null && `tint-${lot.winner}`)}>
    ${lot.winner !== null ? `To ${t.name(lot.winner)}` : lot.result === "tied" ? "A tie! Unsold" : "No bids"}
  </p>
  <ul>${lot.bids.map((bid, seat) => bid > 0 && html`<li class=${classes("bid", `tint-${seat}`, seat === lot.winner && "top")}>
    <b>${bid}${lot.stronger[seat] && "+1"}</b> <span>${t.name(seat)}</span>
  </li>`)}</ul>
</li>`)}</ol>`;

function Score({ t, seat }) {
  const { fate, lore } = t.board.wizards[seat];
  return html`<span class="holdings"><b class="fate">${fate}${fate <= t.board.goal && ` of ${t.board.goal}`} Fate</b> <span class="lore">${lore} Lore</span></span>
    <span class="track" style=${{ "--share": Math.min(1, fate / t.board.goal) }}></span>`;
}
