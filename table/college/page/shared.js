// The College on the shared screen: the event and its objectives, over the story.
import { Story, lastHeading } from "../../parts.js";
import { html } from "../../ui.js";

export default {
  styles: new URL("shared.css", import.meta.url),
  Stage,
  Score: ({ t, seat }) => html`<small>${t.board.wizards[seat]?.player}</small>`,
  colour: (t, seat) => t.board.wizards[seat]?.colours[0] ?? "",
  headline(t) {
    const { scene } = t.board;
    if (!scene) return lastHeading(t) ?? "Who will you be?";
    return `${scene.title}${scene.round > 0 && scene.major ? ` · Round ${scene.round}` : ""}`;
  },
};

const Objectives = ({ scene }) => scene?.objectives.length > 0 && html`<ul class="aims" aria-label="Objectives">
  ${scene.objectives.map(({ text, met }) => html`<li key=${met} class=${met ? "met" : ""}>${met ? "✓" : "○"} ${text}</li>`)}
</ul>`;

function Stage({ t }) {
  return html`<${Objectives} scene=${t.board.scene} /><${Story} t=${t} />`;
}
