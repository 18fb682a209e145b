// The host's own cards: pasted or uploaded, with what the server's check says of them.
import { checkCards, keptCards } from "./api.js";
import { useKept } from "./memory.js";
import { Button, Dialog, html, useEffect, useState } from "./ui.js";

/** `chosen` is the id of the cards in use, or "" for the usual ones, which may be a file that the server was given. */
export function OwnCards({ game, chosen, onChoose }) {
  const [open, setOpen] = useState(false);
  const [inUse, setInUse] = useState();
  useEffect(() => {
    let wanted = true;
    setInUse(null);
    keptCards(game, chosen).then((reply) => wanted && setInUse(reply));
    return () => (wanted = false);
  }, [game, chosen]);
  const about = inUse?.refused ?? inUse?.name ?? (chosen ? "your own" : "the usual ones");
  return html`<div class="setting own-cards">
    <span>Cards: <strong>${about}</strong></span>
    ${chosen && html`<${Button} kind="small" onClick=${() => onChoose("")}>Use the usual<//>`}
    <${Button} kind="small" onClick=${() => setOpen(true)}>${chosen ? "Change" : "Use your own"}<//>
    ${open && html`<${Dialog} title="Your own cards" onClose=${() => setOpen(false)}>
      <${Checker} game=${game} inUse=${inUse} onChoose=${onChoose} />
    <//>`}
  </div>`;
}

function Checker({ game, inUse, onChoose }) {
  const [pasted, setPasted] = useKept(`cards:${game}`, "");
  const [latest, setLatest] = useState();
  const shown = latest ?? inUse ?? {};

  async function check(name, content) {
    if (shown.busy) return;
    setLatest({ busy: true });
    const reply = await checkCards(game, name, content);
    if (reply.id) await onChoose(reply.id);
    setLatest(reply);
  }

  // The mark tells the server's reader that this is UTF-8, so that it has nothing to guess.
  const checkPasted = () => check("your pasted list", new Blob(["\ufeff", pasted]));

  async function checkFile({ target }) {
    const [file] = target.files;
    if (file) await check(file.name, file);
    target.value = ""; // Or the same file could not be chosen again, once it has been put right.
  }

  return html`<div class="stack">
    <label class="field">Paste a list with one card on each line, or rows from a spreadsheet
      <textarea rows="6" spellcheck="false" value=${pasted} onInput=${(event) => setPasted(event.target.value)} />
    </label>
    <div class="actions">
      <${Button} kind="primary" disabled=${!pasted.trim()} onClick=${checkPasted}>Check and use<//>
      <label class="button upload">Upload a file<input class="hidden" type="file" onChange=${checkFile} /></label>
      <small class="muted">.txt, .csv, .xlsx or .json</small>
    </div>
    <div class="stack" role="status">
      ${shown.busy && html`<p class="muted writing">Checking</p>`}
      ${shown.refused && html`<p class="refusal">${shown.refused}</p>`}
      ${shown.report && html`
        <ul class="card-report">${shown.report.map((line) => html`<li>${line}</li>`)}</ul>
        <p class=${shown.id ? "banner" : "refusal"}>${shown.id ? `The game will use these cards, from ${shown.name}.` : "These cannot be played yet, so the game’s cards have not changed."}</p>`}
    </div>
  </div>`;
}
