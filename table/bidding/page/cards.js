// The bidding game's cards and wizards.
import { Sitter } from "../../parts.js";
import { Avatar, Icon, classes, counted, html } from "../../ui.js";

const ICONS = { fate: "round-star", heka: "flame", lore: "spell-book", interrupt: "checked-shield", other: "potion-ball" };

/** Each amount in its token's colour. The word stays, so colour is never the only sign. */
export const amounts = (text) =>
  text.split(/([+-]?\d+ (?:Fate|Heka|Lore))/).map((part, place) =>
    place % 2 ? html`<b class=${part.slice(-4).toLowerCase()}>${part}</b>` : part);

export function Card({ card, last, note, onClick, hinted }) {
  const needs = card.requires.map((trait) => html`<span class=${classes("need", card.lacking?.includes(trait) && "lacking")}>
    ${trait}${card.lacking?.includes(trait) && html`<span aria-hidden="true">\u00a0✗</span><span class="hidden"> (you have none)</span>`}
  </span>`);
  const tag = onClick ? "button" : "div";
  return html`<${tag} class=${classes("card", `role-${card.role}`, note && "blocked", hinted && "hinted")} onClick=${onClick}>
    <span class="card-top"><${Icon} name=${ICONS[card.role]} /><strong>${card.title}</strong></span>
    <span class="gives">${amounts(card.gives.replace(/^./, (letter) => letter.toUpperCase()))}</span>
    <span class="needs">
      ${card.barred ? "You can never play this"
        : card.cost || needs.length ? html`Needs ${card.cost > 0 && html`<span class="need heka">${card.cost} Heka</span>`}${needs}` : "Free to play"}
    </span>
    <span class="traits">${[...(card.permanent ? ["Stays in play"] : []), ...card.traits].join(" · ")}</span>
    ${last && html`<span class="note">Last offer</span>`}
    ${note && html`<span class="note">${note}</span>`}
  <//>`;
}

export function Wizard({ t, seat }) {
  const wizard = t.board.wizards[seat];
  const known = t.hand?.known[seat] ?? [];
  const deciding = t.status.waiting.includes(seat);
  const standing = !t.status.over && wizard.fate >= t.board.goal ? "Last turn!" : wizard.worth_to_come > 0 && `+${wizard.worth_to_come} at the end`;
  return html`<li><details class=${classes("wizard", `tint-${seat}`, deciding && "deciding")}>
    <summary>
      <${Avatar} seat=${seat} />
      <span class="who">
        <span><strong>${wizard.name}</strong> <${Sitter} t=${t} seat=${seat} /></span>
        <small>${amounts(`${wizard.lore} Lore`)}<span class="detail">${amounts(` · +${wizard.heka_income} Heka · ${counted(wizard.cards, "card")}`)}</span></small>
      </span>
      <span class="score"><b>${wizard.fate}</b><small>${wizard.fate > t.board.goal ? "Fate" : `of ${t.board.goal} Fate`}</small></span>
      ${standing && html`<small class="standing fate">${standing}</small>`}
      <span class="track" style=${{ "--share": Math.min(1, wizard.fate / t.board.goal) }}></span>
    </summary>
    <div class="stack">
      <p><strong>${wizard.wizard}:</strong> ${wizard.power}. Gains ${amounts(`${wizard.lore_income} Lore`)} a turn.</p>
      <p>Traits in play: ${wizard.traits.join(", ") || "none"}</p>
      ${wizard.in_play.length > 0 && html`<ul>${wizard.in_play.map(([title, gives]) => html`<li><strong>${title}:</strong> ${amounts(gives)}</li>`)}</ul>`}
      ${known.length > 0 && html`<p>Known to hold: ${known.join(", ")}</p>`}
    </div>
  </details></li>`;
}
