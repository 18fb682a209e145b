// The frame around every game: the connection, the top bar, messages, and passing a shared device.
import { Connection } from "./connection.js";
import { useDoubleTapGuard } from "./double-tap.js";
import { kept, useKept } from "./memory.js";
import plain from "./plain.js";
import { Rules } from "./rules.js";
import { Lobby, Seats, TakeSeat } from "./seats.js";
import { Trouble } from "./trouble.js";
import { Button, Dialog, Icon, html, useEffect, useRef, useState } from "./ui.js";
import { canSpeak, hush, narrate, speak } from "./voice.js";

export function Table({ id }) {
  const [, redraw] = useState();
  const [message, setMessage] = useState("");
  const [dialog, setDialog] = useState();
  const connection = useRef();
  const guard = useDoubleTapGuard();
  connection.current ??= new Connection(id, {
    change: () => redraw({}),
    news: (entries) => kept.get("aloud") && narrate(entries),
    notice: setMessage,
    back: (stale) => setMessage((shown) => (shown === stale ? "" : shown)),
  });
  const { state, online, busy, closed } = connection.current;
  const game = useGame(state.table);
  useEffect(() => {
    kept.set("last-table", id);
    return () => { connection.current.stop(); hush(); };
  }, []);
  useEffect(() => {
    if (state.table) document.title = `${state.ask ? "Your move · " : ""}${state.table.title}`;
  });

  /** Resolves to the answer, or to null if the command was refused. */
  async function send(action, details = {}) {
    const answer = await connection.current.send({ do: action, ...details });
    if (answer.refused !== "") setMessage(answer.refused ?? "");
    return "refused" in answer ? null : answer;
  }

  if (closed || !game) {
    return html`<main class="curtain">
      <${Icon} name=${closed ? "pointy-hat" : "hourglass"} />
      <h1>${closed ?? "Finding your table…"}</h1>
      <a class="button" href="#">Home</a>
    </main>`;
  }
  const answer = (action, details) => send(action, { ticket: state.ask.ticket, ...details });
  const t = { ...state, game, send, answer, play: (move) => answer("move", { move }) };
  t.name = (seat) => game.name(t, seat);
  const close = () => setDialog(null);
  const toast = html`<div class="toasts" role="alert">
    ${!online && html`<p class="toast">Reconnecting… Your seat is kept.</p>`}
    ${message && html`<p class="toast"><span>${message}</span><${Button} kind="quiet" onClick=${() => setMessage("")}>OK<//></p>`}
  </div>`;
  return html`<div class="table" style=${{ "--accent": state.table.colour }} aria-busy=${busy} ...${guard(state.ask?.ticket)}>
    <${Bar} t=${t} open=${setDialog} say=${setMessage} />
    <${Trouble} status=${state.status} />
    ${state.table.started && state.me ? html`<${Game} t=${t} />` : html`<${Lobby} t=${t} />`}
    ${dialog === "rules" && html`<${Dialog} title="Rules" onClose=${close}><${Rules} t=${t} /><//>`}
    ${dialog === "seats" && html`<${Dialog} title="This table" onClose=${close}>${toast}<${Seats} t=${t} /><//>`}
    ${dialog !== "seats" && toast}
  </div>`;
}

/** The table's screen, once its script and styles have come. A game that has no page of its own gets the plain one. */
function useGame(table) {
  const [game, setGame] = useState();
  useEffect(() => {
    if (!table?.page) return;
    const folder = new URL(`games/${encodeURIComponent(table.page)}/`, import.meta.url);
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: `${folder}screen.css` });
    const styled = new Promise((done) => (link.onload = link.onerror = done));
    document.head.append(link);
    Promise.all([import(`${folder}screen.js`), styled]).then(
      ([screens]) => setGame({ ...plain, ...(screens[table.game] ?? screens.default) }),
      () => setGame({ ...plain, name: (t, seat) => `Seat ${seat + 1}`, Screen: Unloaded }),
    );
    return () => link.remove();
  }, [table?.page]);
  return table && !table.page ? plain : game;
}

const Unloaded = () => html`<p class="banner">This game’s screen did not load. Reload the page to try again.</p>`;

function Bar({ t, open, say }) {
  const [aloud, setAloud] = useKept("aloud", false);
  function toggleVoice() {
    hush();
    if (!aloud && !canSpeak()) return say("This browser has no English voice of its own to read with.");
    // Safari lets a page speak only if its first words follow a tap.
    if (!aloud) speak("Reading aloud.");
    setAloud(!aloud);
  }
  return html`<header class="bar">
    <a class="button quiet" href="#" aria-label="Home"><${Icon} name="pointy-hat" /></a>
    <h1>${t.table.title}</h1>
    ${t.table.started && html`<nav aria-label="Table">
      ${t.table.narrated && html`<${Button} kind="quiet" icon=${aloud ? "speaker" : "speaker-off"} aria-pressed=${aloud} onClick=${toggleVoice}>Read aloud<//>`}
      <${Button} kind="quiet" icon="rule-book" onClick=${() => open("rules")}>Rules<//>
      <${Button} kind="quiet" icon="hamburger-menu" onClick=${() => open("seats")}>Seats<//>
    </nav>`}
  </header>`;
}

function Game({ t }) {
  const { me, status, table, places } = t;
  if (me.pass_to !== null && !t.ask) {
    return html`<main class="curtain">
      <${Icon} name="sight-disabled" />
      <${Passing} key=${me.pass_to} name=${t.name(me.pass_to)} look=${() => t.send("look", { seat: me.pass_to })} />
    </main>`;
  }
  const lent = status.over ? [] : table.seats.filter((seat) => places[seat].ai);
  return html`<main>
    ${lent.map((seat) => html`<p class="banner"><span>The AI is playing for ${t.name(seat)}.</span>
      <${Button} kind="primary" onClick=${() => t.send("take-back", { seat })}>Take the seat back<//></p>`)}
    ${!table.seats.length && !status.over && (places.some((place) => place.free)
      ? html`<div class="banner"><${TakeSeat} t=${t} /></div>`
      : html`<p class="banner">You are watching. The host can free a seat for you.</p>`)}
    ${status.failure && html`<p class="banner"><span>The AI could not move. ${status.failure}</span>
      <${Button} onClick=${() => t.send("go-on")}>Try again<//></p>`}
    <${t.game.Screen} t=${t} />
    ${status.spent && html`<p class="muted centred">The storyteller has spent ${status.spent}.</p>`}
  </main>`;
}

function Passing({ name, look }) {
  const heading = useRef();
  useEffect(() => heading.current.focus(), []);
  return html`<h2 ref=${heading} tabindex="-1">Pass this device to ${name}</h2>
    <${Button} kind="primary big" onClick=${look}>I am ${name}<//>`;
}
