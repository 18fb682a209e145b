// The frame around every game: the connection, the top bar, messages and dialogs.
import { useSignsOfLife } from "./clocks.js";
import { Connection } from "./connection.js";
import { useDoubleTapGuard } from "./double-tap.js";
import { kept, useKept } from "./memory.js";
import { AnotherGame, Reopening } from "./party.js";
import plain from "./plain.js";
import { Player } from "./player.js";
import { Rules } from "./rules.js";
import { Lobby, Seats } from "./seats.js";
import { SharedScreen } from "./shared.js";
import { Trouble } from "./trouble.js";
import { Button, ConfirmButton, Dialog, Icon, classes, html, useEffect, useRef, useState } from "./ui.js";
import { canSpeak, hush, narrate, speak } from "./voice.js";

const addressOf = (table, screen) => `#table=${table}${screen ? "&screen" : ""}`;

export function Table({ id, screen }) {
  const [, redraw] = useState();
  const [message, setMessage] = useState("");
  const [dialog, setDialog] = useState();
  const connection = useRef();
  const guard = useDoubleTapGuard();
  connection.current ??= new Connection(id, screen, {
    change: () => redraw({}),
    news: (entries) => kept.get("aloud") && narrate(entries),
    notice: setMessage,
    back: (stale) => setMessage((shown) => (shown === stale ? "" : shown)),
  });
  const { state, online, busy, closed, next } = connection.current;
  const game = useGame(state.table);
  useEffect(() => {
    kept.set("last-table", id);
    return () => { connection.current.stop(); hush(); };
  }, []);
  useEffect(() => {
    if (state.table) document.title = `${state.ask ? "Your move · " : ""}${state.table.title}`;
  });
  useEffect(() => {
    if (!next) return;
    kept.set(`invite:${next}`, kept.get(`invite:${id}`));
    location.replace(addressOf(next, connection.current.screen));
  }, [next]);

  /** A command whose refusal is of no interest. */
  const tell = (action, details = {}) => connection.current.send({ do: action, ...details });

  async function share(on) {
    if (!(await send("screen", { on }))) return;
    connection.current.screen = on;
    history.replaceState(null, "", addressOf(id, on));
  }

  /** Resolves to the answer, or to null if the command was refused. */
  async function send(action, details) {
    const answer = await tell(action, details);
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
  const t = { ...state, id, game, send, tell, answer, open: setDialog, play: (move) => answer("move", { move }) };
  t.name = (seat) => game.name(t, seat);
  const close = () => setDialog(null);
  const toast = html`<div class="toasts" role="alert">
    ${!online && html`<p class="toast"><span>Reconnecting… Your seat is kept. <span class="later">The host may have closed the table.</span></span></p>`}
    ${message && html`<p class="toast"><span>${message}</span><${Button} kind="quiet" onClick=${() => setMessage("")}>OK<//></p>`}
  </div>`;
  const View = state.table.screen ? SharedScreen : state.table.started && state.me ? Player : Lobby;
  // A friend leans in to scan the QR code, so no hand may lie behind it.
  const covered = (dialog === "seats" || dialog === "games") && Object.keys(state.hand ?? {}).length > 0;
  return html`<div class=${classes("table", state.table.screen && "shared")} style=${{ "--accent": state.table.colour }} aria-busy=${busy} ...${guard(state.ask?.ticket ?? state.me?.pass_to)}>
    <${Bar} t=${t} share=${share} say=${setMessage} />
    <${Trouble} status=${state.status} />
    <${Reopening} t=${t} />
    <${covered ? Covered : View} t=${t} />
    ${dialog === "games" && html`<${AnotherGame} t=${t} onClose=${close} />`}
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

function Covered({ t }) {
  useSignsOfLife(t);
  return html`<main></main>`;
}

const Unloaded = () => html`<p class="banner">This game’s screen did not load. Reload the page to try again.</p>`;

function Bar({ t, share, say }) {
  const [aloud, setAloud] = useKept("aloud", false);
  const { started, screen } = t.table;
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
    <nav aria-label="Table">
      ${started && t.table.narrated && html`<${Button} kind="quiet" icon=${aloud ? "speaker" : "speaker-off"} aria-pressed=${aloud} onClick=${toggleVoice}>Read aloud<//>`}
      ${started && html`<${Button} kind="quiet" icon="rule-book" onClick=${() => t.open("rules")}>Rules<//>`}
      <${ShareButton} t=${t} share=${share} />
      ${(started || screen) && html`<${Button} kind="quiet" icon="hamburger-menu" onClick=${() => t.open("seats")}>Seats<//>`}
    </nav>
  </header>`;
}

function ShareButton({ t, share }) {
  if (t.table.screen) return html`<${Button} kind="quiet" icon="smartphone" onClick=${() => share(false)}>Play on this device<//>`;
  // On a phone it is likelier to be a slip of the thumb, and the AI would move at once.
  const isRisky = t.me?.playing && !t.status.over && !t.table.communal && matchMedia("(max-width: 36rem)").matches;
  if (!isRisky) return html`<${Button} kind="quiet" icon="crystal-ball" onClick=${() => share(true)}>Shared screen<//>`;
  return html`<${ConfirmButton} kind="quiet" icon="crystal-ball" question="Make this the shared screen?" yes="Share it"
    warning="It is meant for a television. You leave your seat until you come back." onConfirm=${() => share(true)}>Shared screen<//>`;
}
