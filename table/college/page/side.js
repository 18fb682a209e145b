// What lies on the College's table beside the story: the event, the wizards, the campus and the house rules.
import { useDraft } from "../../memory.js";
import { Credit, Sitter } from "../../parts.js";
import { Avatar, Button, Dialog, html, submitting, useState } from "../../ui.js";
import { Disc } from "./pieces.js";

const STANDINGS = ["enrolled", "expelled", "dead"];

export const overrule = (t, rule, details = {}) => t.send("overrule", { ticket: t.me.ticket, move: { overrule: rule, ...details } });

export function Side({ t }) {
  const [dialog, setDialog] = useState();
  const dialogs = [
    ["Wizards", "wizard-face", Wizards],
    ["Discs", "swap-bag", Discs],
    t.board.map && ["Campus", "treasure-map", Campus],
    t.me.playing && !t.status.over && ["Overrule", "banging-gavel", HouseRules],
    ["Story", "scroll-unfurled", Keepsakes],
  ].filter(Boolean);
  const Shown = dialogs.find(([title]) => title === dialog)?.[2];
  return html`<section class="side" aria-label="On the table">
    ${t.board.scene && html`<${Scene} t=${t} />`}
    <div class="tools">${dialogs.map(([title, icon]) => html`<${Button} kind="small" icon=${icon} onClick=${() => setDialog(title)}>${title}<//>`)}</div>
    <div class="roomy-only panel"><${Wizards} t=${t} brief /></div>
    ${Shown && html`<${Dialog} title=${dialog} wide=${dialog === "Campus"} onClose=${() => setDialog(null)}><${Shown} t=${t} /><//>`}
  </section>`;
}

function Scene({ t }) {
  const { scene } = t.board;
  const round = scene.round > 0 && scene.major && `Round ${scene.round}${scene.rounds ? ` of ${scene.rounds}` : ""}`;
  return html`<div class="scene">
    <h2>${scene.title} ${round && html`<small>${round}</small>`}</h2>
    <p class="roomy-only">${scene.text}</p>
    ${scene.prize && html`<p><em>${scene.prize}</em></p>`}
    ${scene.objectives.map(({ text, met }, number) => html`<label class=${met ? "met" : ""}>
      <input type="checkbox" checked=${met} disabled=${!t.me.playing || t.status.over}
        onChange=${() => overrule(t, "objective", { number, met: !met })} /><span>${text}</span>
    </label>`)}
  </div>`;
}

const Wizards = ({ t, brief }) => html`<ul class="students">${t.board.wizards.map((wizard, seat) => {
  const facts = [wizard.player, wizard.colours.join(" and "), wizard.reader && "Reader", wizard.standing !== "enrolled" && wizard.standing];
  return html`<li>
    <${Avatar} seat=${seat} colour=${wizard.colours[0] ?? ""} />
    <div class="who">
      <span><strong>${wizard.name}</strong> <${Sitter} t=${t} seat=${seat} /></span>
      <small>${[...facts, !brief && `discs: ${wizard.discs}`].filter(Boolean).join(" · ")}</small>
      ${brief ? html`<span>${wizard.cards.map((card) => card.name).join(", ")}</span>`
        : wizard.cards.map((card) => html`<span><strong>${card.name}.</strong> ${card.does}</span>`)}
    </div>
  </li>`;
})}</ul>`;

const Discs = ({ t }) => html`<ul class="students">${t.board.symbols.map(({ id, name, advice }) => html`<li>
    <${Disc} colour="purple" symbol=${id} /><div class="who"><strong>${name}</strong><span>${advice}</span></div>
  </li>`)}</ul>
  ${!t.table.communal && html`<p class="muted">Discs left in the bag: ${t.board.bag}</p>`}`;

function Campus({ t }) {
  const { map, places, notes } = t.board;
  return html`<img class="campus" src=${map} alt=${`A map of the campus: ${places.map(([name]) => name).join(", ")}`} />
    <ul class="stack">${places.flatMap(([name, marks]) => marks.map(([year, mark]) => html`<li><strong>${name}</strong>, Year ${year}: ${mark}</li>`))}</ul>
    <h3>The chronicle</h3>
    ${!notes.length && html`<p class="muted">Each Term adds a note.</p>`}
    ${notes.map((note) => html`<p><strong>Year ${note.year}, Term ${note.term}: ${note.title}.</strong> ${note.text} <${Credit} by=${note.by} /></p>`)}`;
}

export function Keepsakes({ t }) {
  async function download(format, type) {
    const answer = await t.send("story", { format });
    if (!answer) return;
    const link = Object.assign(document.createElement("a"), { download: `story.${format}` });
    link.href = URL.createObjectURL(new Blob([answer.story], { type }));
    link.click();
    setTimeout(URL.revokeObjectURL, 60_000, link.href);
  }
  return html`<div class="actions">
    <${Button} kind="primary" icon="scroll-unfurled" onClick=${() => download("html", "text/html")}>Keep the story<//>
    <${Button} onClick=${() => download("md", "text/markdown")}>As Markdown<//>
  </div>`;
}

function HouseRules({ t }) {
  const { scene, map, notes, wizards } = t.board;
  const last = notes.at(-1);
  // The dialog closes either way, so that the result or the reason is in view.
  const apply = async (event, rule, details) => {
    const dialog = event.target.closest("dialog");
    const answer = await overrule(t, rule, details);
    dialog.close();
    return answer;
  };
  const typed = (label, rule, details) => html`<${TypedRule} key=${label} label=${label} apply=${(event, text) => apply(event, rule, { ...details, text })} />`;
  return html`<p class="muted">Fun comes first: anyone may change anything but a disc.</p>
    ${scene && typed("Add something to the scene", "detail")}
    ${map && typed("Change the map, like Pond east of Library: frozen", "map")}
    ${last && typed(`Rewrite the note for Year ${last.year}, Term ${last.term}`, "note", { year: last.year, term: last.term })}
    ${t.table.communal ? t.table.seats.map((seat) => typed(`${t.name(seat)}’s Spells, with commas between`, "spells", { seat }))
      : wizards.map((wizard, seat) => html`<label class="setting">${wizard.name}
        <select value=${wizard.standing} onChange=${(event) => overrule(t, "standing", { seat, standing: event.target.value })}>
          ${STANDINGS.map((standing) => html`<option>${standing}</option>`)}
        </select>
      </label>`)}
    ${scene?.major && html`<${Button} onClick=${(event) => apply(event, "end-event")}>End this event now<//>`}`;
}

function TypedRule({ label, apply }) {
  const [text, setText] = useDraft(`rule:${label}`, 0, "");
  const submit = (event) => submitting(async () => (await apply(event, text)) && setText(""))(event);
  return html`<form class="inline-form" onSubmit=${submit}>
    <label class="field">${label}<input required maxlength="400" value=${text} onInput=${(event) => setText(event.target.value)} /></label>
    <${Button} type="submit">Apply<//>
  </form>`;
}
