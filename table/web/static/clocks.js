// The server's countdowns: a game's timer, and the wait before the AI plays for somebody who is away. A page only shows them.
import { Button, Icon, classes, counted, html, useEffect, useRef, useState } from "./ui.js";

const TICK_MS = 250;
const SIGN_OF_LIFE_MS = 3000;
const HURRY_SECONDS = 10;

// The server's time was `now` when this page's was `at`.
const synced = { now: null, at: 0 };

/** The clocks, each with its whole `seconds` left. */
function useClocks({ clocks = [], now }) {
  const [, tick] = useState();
  if (synced.now !== now) Object.assign(synced, { now, at: performance.now() });
  useEffect(() => {
    const ticking = clocks.length > 0 && setInterval(() => tick({}), TICK_MS);
    return () => clearInterval(ticking);
  }, [clocks.length > 0]);
  const serverTime = now + (performance.now() - synced.at) / 1000;
  return clocks.map((clock) => ({ ...clock, seconds: Math.max(0, Math.ceil(clock.ends === null ? clock.left : clock.ends - serverTime)) }));
}

const Timer = ({ seconds }) => html`<span class=${classes("timer", seconds <= HURRY_SECONDS && "urgent")} role="timer">
  <${Icon} name="hourglass" /> ${counted(seconds, "second")}
</span>`;

export function Clocks({ t }) {
  const clocks = useClocks(t);
  const mine = (clock) => t.table.seats.includes(clock.seat);
  const timers = clocks.filter((clock) => clock.kind === "timer" && (!t.ask || clock.seat === t.ask.seat));
  const absences = clocks.filter((clock) => clock.kind === "absence");
  const own = absences.find(mine);
  return html`<div class="clocks">
    ${timers.length > 0 && html`<${Timer} seconds=${Math.max(...timers.map((clock) => clock.seconds))} />`}
    ${own ? html`<p class="banner"><span><span role="alert">Still there?</span> The AI plays for you in ${own.seconds}\u00a0s.</span>
        <${Button} kind="primary" onClick=${() => t.tell("here")}>I am here<//></p>`
      : absences.map(({ seat, seconds }) => html`<p class="absence">The AI plays for ${t.name(seat)} in ${seconds}\u00a0s</p>`)}
  </div>`;
}

/** The timer beside a text box. Each second the server is told what is in the box, and plays that when time is up. */
export function TypingTimer({ t, text }) {
  const timer = useClocks(t).find((clock) => clock.kind === "timer" && clock.seat === t.ask.seat);
  const told = useRef("");
  useEffect(() => {
    if (!timer || text === told.current) return;
    t.tell("typing", { ticket: t.ask.ticket, move: { text } }).then((answer) => "refused" in answer || (told.current = text));
  }, [timer?.seconds]);
  return timer && html`<${Timer} seconds=${timer.seconds} />`;
}

/** A touch or a key shows that a player who is slow has not walked off. */
export function useSignsOfLife(t) {
  const last = useRef(-Infinity);
  const { seats, communal } = t.table;
  const inCompany = !communal && t.places.filter((place) => place.held).length > seats.length;
  const away = seats.some((seat) => t.places[seat].away);
  const matters = away || (inCompany && seats.some((seat) => t.status?.waiting.includes(seat)));
  useEffect(() => {
    function stir({ timeStamp }) {
      if (timeStamp - last.current < SIGN_OF_LIFE_MS) return;
      last.current = timeStamp;
      t.tell("here");
    }
    // Not pointerdown: the warning would go, and the page move, under a finger that is still on its way.
    const kinds = matters ? ["click", "touchmove", "keydown", "input", "wheel"] : [];
    kinds.forEach((kind) => addEventListener(kind, stir, { passive: true }));
    return () => kinds.forEach((kind) => removeEventListener(kind, stir));
  }, [matters]);
}
