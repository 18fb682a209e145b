// One duel of Slap Fight: the insults side by side, the votes turning over, and the slap.
import { Credit } from "../../parts.js";
import { Avatar, Button, Icon, classes, counted, html } from "../../ui.js";

export const Slaps = ({ wizard }) => html`<span class="slaps" role="img" aria-label=${wizard.out ? "out" : `${wizard.slaps} of ${counted(wizard.limit, "slap")}`}>
  ${wizard.out ? "out" : Array.from({ length: wizard.limit }, (_, slap) => html`<i class=${slap < wizard.slaps ? "taken" : ""}></i>`)}
</span>`;

/** With `vote`, each side has a button that slaps it. */
export function Stage({ t, duel, vote }) {
  const lines = (told, name) => told.length > 0 && html`<ul class=${name}>${told.map((line) => html`<li>${line}</li>`)}</ul>`;
  const reactions = duel.votes?.reactions ?? [];
  return html`<section class="stack" aria-label=${`Duel ${duel.number}`} key=${duel.number}>
    <div class=${classes("stage", !duel.said.length && "unspoken")}>${duel.seats.map((seat, side) => html`<${Corner} t=${t} duel=${duel} seat=${seat} side=${side} vote=${vote} />`)}</div>
    ${duel.tie && html`<p class="outcome">${duel.tie}</p>`}
    ${lines(duel.after, "outcome")}
    ${duel.winner === null && lines(duel.magic, "magic")}
    ${reactions.length > 0 && html`<ul class="murmurs" aria-label="From the jury">${reactions.map(({ seat, text, by }) =>
      html`<li><strong>${t.name(seat)}:</strong> ${text} <${Credit} by=${by} /></li>`)}</ul>`}
  </section>`;
}

function Corner({ t, duel, seat, side, vote }) {
  const wizard = t.board.wizards[seat];
  const said = duel.said.filter((line) => line.seat === seat);
  const slapped = duel.slapped?.includes(seat);
  return html`<div class=${classes("corner", `tint-${seat}`, slapped && "slapped", duel.winner === seat && "spared")}>
    <div class="corner-top">
      <${Avatar} seat=${seat} />
      <span class="who"><strong>${wizard.player ? `${wizard.player}, as ${wizard.name}` : wizard.name}</strong><small>${said.length ? "" : wizard.rule}</small></span>
    </div>
    ${said.length > 0 && html`<blockquote>${said.map((line) => html`<p>${marked(line)} <${Credit} by=${line.by} /></p>`)}</blockquote>`}
    ${vote && html`<${Button} kind="primary big" icon="slap" onClick=${() => vote(seat)}>Slap ${t.name(seat)}<//>`}
    ${duel.votes && html`<${Ballots} spared=${duel.votes.spared[side]} slaps=${duel.votes.spared[1 - side]} bonus=${duel.votes.bonus[side]} />`}
    ${slapped && html`<span class="the-slap"><${Icon} name="slap" /></span>`}
  </div>`;
}

function Ballots({ spared, slaps, bonus }) {
  const cards = [...Array(spared).fill("checked-shield"), ...Array(slaps).fill("slap")];
  return html`<div class="ballots">
    ${cards.map((icon, order) => html`<span class=${`ballot ${icon}`} style=${{ "--order": order / cards.length }}><${Icon} name=${icon} /></span>`)}
    <small>${spared} don’t slap${bonus > 0 && `, +${bonus} by magic`} · ${slaps} slap</small>
  </div>`;
}

function marked({ text, cards }) {
  const escaped = cards.map((card) => card.replace(/^(an?|the) /i, "").replace(/[^\p{L}\p{N} ]/gu, "."));
  if (!escaped.length) return text;
  return text.split(new RegExp(`(${escaped.join("|")})`, "i")).map((part, place) => (place % 2 ? html`<mark>${part}</mark>` : part));
}
