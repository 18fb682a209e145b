// What lies on the College's table beside the story: the event, the wizards and the campus.
import { Credit, Sitter } from "../../parts.js";
import { Avatar, Button, ConfirmButton, Dialog, html, useState } from "../../ui.js";
import { HouseRules, overrule } from "./house-rules.js";
import { Disc } from "./pieces.js";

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
  const [open, setOpen] = useState(false);
  return html`<div class="scene" tabindex="0" role="group" aria-label="The event">
    <h2><span>${scene.title}</span> ${round && html`<small>${round}</small>`}
      <button type="button" class="more" aria-label="Read the event again" aria-expanded=${open} onClick=${() => setOpen(!open)}></button></h2>
    <p class=${open ? "" : "roomy-only"}>${scene.text}</p>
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
      <small>${[...facts, !brief && !t.table.communal && `${wizard.discs} ${wizard.discs === 1 ? "disc" : "discs"}`].filter(Boolean).join(" · ")}</small>
      ${brief ? html`<span>${wizard.cards.map((card) => card.name).join(" · ")}</span>`
        : wizard.cards.map((card) => html`<span><strong>${card.name}${card.does && "."}</strong> ${card.does}</span>`)}
    </div>
  </li>`;
})}</ul>`;

const Discs = ({ t }) => html`<ul class="students">${t.board.symbols.map(({ id, name, advice }) => html`<li>
    <${Disc} colour="purple" symbol=${id} /><div class="who"><strong>${name}</strong><span>${advice}</span></div>
  </li>`)}</ul>
  ${!t.table.communal && html`<p class="muted">Discs left in the bag: ${t.board.bag}</p>`}`;

function Campus({ t }) {
  const { map, places, notes } = t.board;
  const erase = (label, text, question, warning) => t.me.playing && !t.status.over && html`<${ConfirmButton} kind="small"
    question=${question} warning=${warning} yes=${label} no="Keep it" onConfirm=${() => overrule(t, "map", { text })}>${label}<//>`;
  return html`<img class="campus" src=${map} alt=${`A map of the campus: ${places.map(([name]) => name).join(", ")}`} />
    <ul class="places">${places.map(([name, marks], number) => html`<li key=${name}>
      <div class="who"><strong>${name}</strong>${marks.map(([year, mark]) => html`<span>Year ${year}: ${mark}</span>`)}</div>
      ${marks.length > 0 && erase("Rub out", `unmark ${name}`, `Rub out the last mark on ${name}?`, marks.at(-1)[1])}
      ${number > 0 && erase("Remove", `remove ${name}`, `Take ${name} off the map?`, "Its marks go with it.")}
    </li>`)}</ul>
    <h3>The chronicle</h3>
    ${!notes.length && html`<p class="muted">Each Term adds a note.</p>`}
    ${notes.map((note) => html`<p><strong>Year ${note.year}, Term ${note.term}: ${note.title}.</strong> ${note.text} <${Credit} by=${note.by} /></p>`)}`;
}

export function Keepsakes({ t, children }) {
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
    ${children}
  </div>`;
}
