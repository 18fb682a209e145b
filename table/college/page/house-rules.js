// What anyone at the table may change at any time, and what to do with words that were never sent.
import { useUnsent } from "../../composer.js";
import { useDraft } from "../../memory.js";
import { Button, ConfirmButton, html, submitting, useRef, useState } from "../../ui.js";

const STANDINGS = ["enrolled", "expelled", "dead"];

export const overrule = (t, rule, details = {}) => t.send("overrule", { ticket: t.me.ticket, move: { overrule: rule, ...details } });

export function HouseRules({ t }) {
  const { scene, map, notes, wizards } = t.board;
  const intro = useRef();
  const [chosen, setChosen] = useState(notes.length - 1);
  const note = notes[chosen] ?? notes.at(-1);
  const date = ({ year, term }) => `Year ${year}, Term ${term}`;
  // The dialog closes either way, so that the result or the reason is in view.
  async function apply(rule, details) {
    const answer = await overrule(t, rule, details);
    intro.current?.closest("dialog").close();
    return answer;
  }
  const typed = (label, rule, details, box) =>
    html`<${TypedRule} key=${label} label=${label} apply=${(text) => apply(rule, { ...details, text })} ...${box} />`;
  return html`<p class="muted" ref=${intro}>Fun comes first: anyone may change anything but a disc.</p>
    ${scene && typed("Add something to the scene", "detail")}
    ${map && typed("Change the map", "map", {}, { placeholder: "The library burned down" })}
    ${map && html`<small class="muted">Or add a place: Pond east of Library: frozen. To take one off, open Campus.</small>`}
    ${notes.length > 1 && html`<label class="setting">Which note?
      <select value=${chosen} onChange=${(event) => setChosen(Number(event.target.value))}>
        ${notes.map((each, number) => html`<option value=${String(number)}>${date(each)}</option>`)}
      </select>
    </label>`}
    ${note && typed(`Rewrite the note for ${date(note)}`, "note", { year: note.year, term: note.term }, { now: note.text, rows: 4 })}
    ${wizards.map((wizard, seat) => t.table.communal
      ? typed(`${wizard.name}’s Spells`, "spells", { seat }, { placeholder: "Gust, Toad", now: wizard.cards.map((card) => card.name).join(", ") })
      : html`<label class="setting">${wizard.name}
        <select value=${wizard.standing} onChange=${(event) => overrule(t, "standing", { seat, standing: event.target.value })}>
          ${STANDINGS.map((standing) => html`<option value=${standing}>${standing}</option>`)}
        </select>
      </label>`)}
    ${scene?.major && html`<${ConfirmButton} question="End this event now?" warning="The turns that are left in it are skipped."
      yes="End the event" no="Keep playing" onConfirm=${() => apply("end-event")}>End this event now<//>`}`;
}

/** The box starts from what is there `now`. */
function TypedRule({ label, apply, now = "", rows, placeholder }) {
  const [text, setText] = useDraft(`rule:${label}`, 0, now);
  const submit = async () => (await apply(text)) && setText(undefined);
  return html`<form class="inline-form" onSubmit=${submitting(submit)}>
    <label class="field">${label}<${rows ? "textarea" : "input"} rows=${rows} maxlength="4000" placeholder=${placeholder}
      value=${text} onInput=${(event) => setText(event.target.value)} /></label>
    <${Button} type="submit" disabled=${!text.trim()}>Apply<//>
  </form>`;
}

/** Somebody else answered first. These words can still go in, by a house rule. */
export function Unsent({ t }) {
  const line = useUnsent(t).at(-1);
  if (!line || !t.me.playing) return null;
  const { text, about: { kind, year, term }, drop } = line;
  const note = kind === "note" && t.board.notes.find((each) => each.year === year && each.term === term);
  const use = (label, rule, details) => !t.status.over &&
    html`<${Button} kind="small" onClick=${async () => (await overrule(t, rule, { text, ...details })) && drop()}>${label}<//>`;
  return html`<div class="unsent" role="status">
    <p><strong>${note ? "Somebody else’s note went in first." : "You had not sent this."}</strong> <q>${text}</q></p>
    <div class="actions">
      ${note && use("Add mine to it", "note", { year, term, text: `${note.text} ${text.replace(note.text, "")}` })}
      ${note && use("Use mine instead", "note", { year, term })}
      ${kind === "map" && use("Put it on the map", "map")}
      ${kind !== "note" && kind !== "map" && t.board.scene && use("Add it to the scene", "detail")}
      <${Button} kind="small quiet" onClick=${drop}>Discard<//>
    </div>
  </div>`;
}
