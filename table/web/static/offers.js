// The games to choose from.
import { Icon, html } from "./ui.js";

/** Each is a link to its setup, unless there is a `choose`. */
export const Offers = ({ games, choose }) => html`<ul class="offers">
  ${Object.entries(games).map(([game, offer]) => html`<li>
    <${choose ? "button" : "a"} class="offer" style=${{ "--accent": offer.colour }} ...${choose ? { onClick: () => choose(game) } : { href: `#new=${game}` }}>
      <span class="emblem"><${Icon} name=${offer.icon} /></span>
      <strong>${offer.title}</strong>
      <span class="about">${offer.about}</span>
      ${!offer.communal && html`<small>${offer.fewest === offer.most ? offer.most : `${offer.fewest} to ${offer.most}`} seats</small>`}
    <//>
  </li>`)}
</ul>`;
