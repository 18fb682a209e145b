// A game on a device that people play on: the game's own screen, and what has to be said above it.
import { Clocks, useSignsOfLife } from "./clocks.js";
import { Failure } from "./parts.js";
import { TakeSeat } from "./seats.js";
import { Button, Icon, classes, html, useEffect, useRef } from "./ui.js";

export function Player({ t }) {
  const { me, status, table, places } = t;
  useSignsOfLife(t);
  const passing = me.pass_to !== null && !t.ask;
  const lent = status.over ? [] : table.seats.filter((seat) => places[seat].ai);
  return html`<main class=${classes(passing && "passing-on")}>
    <${Clocks} t=${t} />
    ${passing && html`<${Passing} key=${me.pass_to} t=${t} />`}
    ${lent.map((seat) => html`<p class="banner"><span>The AI is playing for ${t.name(seat)}.</span>
      <${Button} kind="primary" onClick=${() => t.send("take-back", { seat })}>Take the seat back<//></p>`)}
    ${!table.seats.length && !status.over && (places.some((place) => place.free)
      ? html`<div class="banner"><${TakeSeat} t=${t} /></div>`
      : html`<p class="banner">You are watching. The host can free a seat for you.</p>`)}
    <${Failure} t=${t} />
    <${t.game.Screen} t=${t} />
    ${status.spent && html`<p class="muted centred">The storyteller has spent ${status.spent}.</p>`}
  </main>`;
}

/** Below it is only what is face up, so the room can follow the game while the device goes round. */
function Passing({ t }) {
  const seat = t.me.pass_to, name = t.name(seat);
  const heading = useRef();
  useEffect(() => {
    heading.current.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  return html`<section class="curtain handover" aria-label="Passing the device">
    <h2 ref=${heading} tabindex="-1"><${Icon} name="sight-disabled" /> Pass this device to ${name}</h2>
    ${t.me.telling && html`<p>${t.me.telling} Everyone is asked, whatever they hold.</p>`}
    <div class="actions">
      <${Button} kind="primary big" onClick=${() => t.send("look", { seat })}>I am ${name}<//>
      ${t.me.telling && html`<${Button} kind="big" onClick=${() => t.send("decline", { seat })}>${name} says no<//>`}
    </div>
  </section>`;
}
