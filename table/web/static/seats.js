// Who sits where: the lobby before the deal, and the same controls in a dialog afterwards.
import { kept } from "./memory.js";
import { OwnCards } from "./own-cards.js";
import { Avatar, Button, ConfirmButton, Stepper, Switch, html, listed, submitting, useState } from "./ui.js";

const WAITS = [[15, "after 15 seconds"], [30, "after 30 seconds"], [60, "after a minute"], [120, "after 2 minutes"], [300, "after 5 minutes"], [0, "never"]];

export const Lobby = ({ t }) => html`<main class="lobby">
  <div class="panel">
    <h2>Gather your wizards</h2>
    <${Seats} t=${t} />
  </div>
</main>`;

export function Seats({ t }) {
  const { table, places, send } = t;
  const [fewest, most] = table.sizes;
  const room = places.some((place) => place.free) || (!table.started && places.length < most);
  const setting = (name, words) => html`<${Switch} on=${table[name]} onChange=${(on) => send(name, { on })}>${words}<//>`;
  return html`<div class="seating">
    <div class="stack">
      <ul class="seats">${places.map((place, seat) => html`<${Seat} t=${t} place=${place} seat=${seat} />`)}</ul>
      ${table.host && !table.started && most > fewest && html`<div class="setting"><span>Seats</span>
        <${Stepper} label="Seats" value=${places.length} min=${fewest} max=${most} onChange=${(seats) => send("resize", { seats })} /></div>`}
      ${table.bench.length > 0 && html`<p class="muted">Watching this one: ${listed(table.bench)}.</p>`}
      ${room ? !table.screen && html`<${TakeSeat} t=${t} />` : !table.started && html`<${Full} t=${t} />`}
      ${table.cards !== null && !table.started && html`<${OwnCards} game=${table.game} chosen=${table.cards} onChoose=${(cards) => send("cards", { cards })} />`}
    </div>
    ${table.host && html`<div class="stack">
      <${Switch} on=${Boolean(table.invitation)} onChange=${(on) => send("phones", { on })}>Let phones join<//>
      ${table.invitation && html`<figure class="invitation">
        <img src=${table.invitation.qr} alt="QR code for the link below" width="208" height="208" />
        <figcaption>Scan this ${table.invitation.reach}, or send the link: <code>${table.invitation.link}</code>
          Its code, to type on the home page, is <strong>${table.invitation.code}</strong>.</figcaption>
      </figure>`}
      ${!table.communal && html`<label class="setting">The AI plays for somebody who is away
        <select value=${table.patience} onChange=${(event) => send("patience", { seconds: Number(event.target.value) })}>
          ${WAITS.map(([seconds, words]) => html`<option value=${seconds}>${words}</option>`)}
        </select>
      </label>`}
      ${setting("screened", "Screen what people type")}
      ${table.can_pause && setting("pauses", "Pause between AI turns")}
    </div>`}
    ${table.host ? html`<div class="actions">
      ${!table.started && html`<${Button} kind="primary big" icon="fairy-wand" onClick=${() => send("start").then((started) => started && t.open(null))}>Start the game<//>`}
      <${Button} onClick=${() => t.open("games")}>Another game<//>
      ${table.started ? html`<${Button} onClick=${() => send("close")}>Save and close<//>`
        : html`<${ConfirmButton} question="Call this game off?" warning="Everyone is sent away, and its setup is not kept."
          yes="Call it off" no="Keep it" onConfirm=${() => send("close")}>Call it off<//>`}
    </div>` : !table.started && html`<p class="muted" role="status">The host will start the game. Empty seats go to the AI.</p>`}
  </div>`;
}

function Full({ t }) {
  const { host, seats, title } = t.table;
  const advice = host ? "Free a seat to let somebody else in." : seats.length ? "Anyone else can watch." : "You can watch, or ask the host to free a seat.";
  return html`<p class="banner" role="status">This table is full: ${title} takes ${t.places.length} players. ${advice}</p>`;
}

function Seat({ t, place, seat }) {
  const { table, send } = t;
  const mine = table.seats.includes(seat);
  const name = table.started ? t.name(seat) : place.name || (place.held ? "The host" : "Empty seat");
  const ai = `${table.level ? `${table.level} AI` : "AI"}`;
  const where = place.free ? "left for the shared screen" : mine ? "on this device" : place.here ? "connected" : "away";
  const about = !place.held
    ? place.free ? (place.ai ? `${ai}, unless somebody takes it` : "waiting for a player") : ai
    : place.ai && table.started ? `${where}; the AI is playing` : where;
  const control = (action, words) =>
    html`<${Button} kind="small" aria-label=${`${words}: ${name}`} onClick=${() => send(action, { seat })}>${words}<//>`;
  const next = !table.started && table.bench[0];
  const changeable = table.host && !t.status?.over && !table.communal;
  return html`<li class=${place.held || table.started ? "" : "empty"}>
    <${Avatar} seat=${seat} />
    <span class="who"><strong>${name}</strong><small>${about}</small></span>
    ${changeable && table.started && !place.ai && html`<${ConfirmButton} kind="small" aria-label=${`Hand to AI: ${name}`}
      question=${`Let the AI play for ${name}?`} warning="It may move at once. The seat can be taken back, but its moves stand."
      yes="Hand it over" no="Not now" onConfirm=${() => send("give-to-ai", { seat })}>Hand to AI<//>`}
    ${changeable && !place.free && control("free", next ? `Swap for ${next}` : "Free seat")}
  </li>`;
}

export function TakeSeat({ t }) {
  const first = !t.table.seats.length;
  const [name, setName] = useState(first ? kept.get("name") ?? "" : "");
  async function sit() {
    if (!(await t.send("sit", { name }))) return;
    if (first) kept.set("name", name);
    setName("");
  }
  const left = t.places.flatMap((place, seat) => (first && place.free && place.name ? [{ seat, name: place.name }] : []));
  return html`${left.map((place) => html`<${Button} onClick=${() => t.send("sit", place)}>I am ${place.name}<//>`)}
  <form class="inline-form" onSubmit=${submitting(sit)}>
    <label class="field">${first ? "Your name" : "Somebody else on this device"}
      <input maxlength="24" autocomplete="off" value=${name} onInput=${(event) => setName(event.target.value)} />
    </label>
    <${Button} type="submit" kind=${first ? "primary" : ""}>${first ? "Take a seat" : "Add"}<//>
  </form>`;
}
