// Word Duel on the shared screen: the spell in the air, over the story of the duel.
import { Story } from "../../parts.js";
import { Icon, html } from "../../ui.js";
import { KIND_ICONS } from "./tiles.js";

export default { Stage, Score, styles: new URL("shared.css", import.meta.url) };

function Stage({ t }) {
  const [spell] = t.status.over ? [] : t.board.in_the_air;
  return html`<${Story} t=${t} />
    ${spell && html`<p key=${spell.phrase} class=${`flying kind-${spell.kind}`}>
      <${Icon} name=${KIND_ICONS[spell.kind]} />
      <span><strong>${spell.phrase}</strong><small>At ${t.name(spell.target)}: ${spell.about}</small></span>
    </p>`}`;
}

function Score({ t, seat }) {
  const { words, troubles, keeps } = t.board.wizards[seat];
  return html`<span class="words-left" role="img" aria-label=${`Words left: ${words}`}><b>${words}</b>${Array.from({ length: words }, () => html`<i></i>`)}</span>
    ${troubles.map((trouble) => html`<small class="kind-hindrance"><${Icon} name="spider-web" /> ${trouble}</small>`)}
    ${keeps.map((spell) => html`<small class=${`kind-${spell.kind}`}><${Icon} name=${KIND_ICONS[spell.kind]} /> ${spell.phrase}</small>`)}`;
}
