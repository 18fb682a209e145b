// The pieces that every game's screen shares: the question, hints, the guide and the feed.
import { useKept } from "./memory.js";
import { PlayAgain } from "./party.js";
import { Button, Icon, classes, html, listed, useEffect, useLayoutEffect, useRef } from "./ui.js";

/** Takes the focus when the control that had it has gone, so the keyboard and a screen reader follow the game. */
export function Question({ t, children }) {
  const heading = useRef();
  useEffect(() => {
    if (document.activeElement === document.body) heading.current.focus({ preventScroll: true });
  }, [t.ask?.ticket, children]);
  return html`<h2 class=${classes("question", !t.ask && "waiting")} ref=${heading} tabindex="-1" aria-live="polite">
    ${children ?? t.ask?.question ?? waiting(t)}
  </h2>`;
}

const MARGIN = 8;

/**
 * A ref for what a player needs now. When the `moments` change, the page goes to its top, or as near as shows that.
 * If it then grows, the page follows it down.
 */
export function useInView(moments) {
  const needed = useRef();
  useEffect(() => {
    const part = needed.current;
    if (!part || document.querySelector(".handover")) return scrollTo(0, 0);
    function overhang() {
      const { top, bottom } = part.getBoundingClientRect();
      return Math.min(top - MARGIN, bottom + MARGIN + (document.querySelector(".dock")?.offsetHeight ?? 0) - innerHeight);
    }
    scrollBy(0, overhang());
    const growing = new ResizeObserver(() => part.isConnected && scrollBy(0, Math.max(0, overhang())));
    growing.observe(part);
    return () => growing.disconnect();
  }, moments);
  return needed;
}

function waiting(t) {
  if (t.status.over) return "The game is over.";
  if (t.status.paused) return "Ready when you are.";
  if (t.status.anyone && !t.status.waiting.length) return "Waiting for any player to answer…";
  const names = t.status.waiting.map((seat) => `${t.name(seat)}${away(t, seat) ? " (away)" : ""}`);
  return `Waiting for ${listed(names)}…`;
}

const away = (t, seat) => t.places[seat] && !t.places[seat].ai && !t.places[seat].here;

/** A tip for each kind of question, until it has been dismissed. */
export function Guide({ t, topic = t.ask?.kind }) {
  const [seen, setSeen] = useKept(`guided:${t.table.game}`, []);
  const tip = t.game.tips[topic];
  const shown = Boolean(tip) && !seen.includes(topic) && !seen.includes("all");
  useEffect(() => { if (t.status.over && !seen.includes("all")) setSeen(["all"]); }, [t.status.over]);
  return shown && html`<div class="guide" role="note">
    <${Icon} name="barn-owl" />
    <p>${tip}</p>
    <span>
      <${Button} kind="small" onClick=${() => setSeen([...seen, topic])}>Got it<//>
      <${Button} kind="small quiet" onClick=${() => setSeen(["all"])}>No more tips<//>
    </span>
  </div>`;
}

export const HintButton = ({ t }) => t.ask?.ideas && html`<${Button} icon="light-bulb" onClick=${() => t.answer("idea")}>Hint<//>`;

export const UndoButton = ({ t }) =>
  t.me.undo && html`<${Button} icon="anticlockwise-rotation" onClick=${() => t.send("undo", { ticket: t.me.ticket })}>Undo<//>`;

/** `use` does what the hint says. By default that is to play it. */
export function Hint({ t, use = () => t.answer("accept") }) {
  const idea = t.ask?.idea;
  return html`<div role="status">${idea && html`<p class="hint">
    <${Icon} name="light-bulb" />
    <span>${idea.ready ? idea.text : idea.failed ? "The AI has no hint just now." : "Thinking…"} <${Credit} by=${idea.by} />${idea.why && html`<small class="why">${idea.why}</small>`}</span>
    ${idea.ready && html`<${Button} kind="small" onClick=${() => use(idea)}>Use it<//>`}
  </p>`}</div>`;
}

export const Credit = ({ by }) => by ? html`<small class="credit">${by}</small>` : null;

export const Choices = ({ t, choices = t.ask.choices }) =>
  html`<div class="actions">${choices.map(({ label, move }) => html`<${Button} kind="choice-button" onClick=${() => t.play(move)}>${label}<//>`)}</div>`;

/** `draw` may draw an entry its own way. The log keeps to its end unless the reader has scrolled back. */
export function Feed({ t, label, draw = () => null, children }) {
  const log = useRef();
  const following = useRef(true);
  const top = useRef(0);
  function follow() {
    if (following.current && log.current) log.current.scrollTop = log.current.scrollHeight;
  }
  useLayoutEffect(follow);
  useEffect(() => {
    const resizing = new ResizeObserver(follow);
    resizing.observe(log.current);
    return () => resizing.disconnect();
  }, []);
  const delays = usePacing(t.feed);
  function track({ target }) {
    const atEnd = target.scrollHeight - target.scrollTop - target.clientHeight < 40;
    following.current = atEnd || (following.current && target.scrollTop >= top.current);
    top.current = target.scrollTop;
  }
  return html`<div class="feed" role="log" aria-label=${label} tabindex="0" ref=${log} onScroll=${track}>
    ${t.feed.map((entry) => html`<div key=${entry.key} style=${{ "--delay": `${delays.get(entry) ?? 0}ms` }}
      class=${classes("entry", entry.kind, entry.fresh && "fresh", entry.seat === t.me.seat && entry.seat !== null && "mine")}>
      ${entry.kind === "talk" ? html`${t.name(entry.seat)}: <q>${entry.text}</q>` : draw(entry) ?? entry.text}
    </div>`)}
    ${children}
  </div>`;
}

const BEATS = { disc: 1500, line: 500, shout: 500, ruling: 400, narration: 400, talk: 300 };
const LONGEST_DELAY = 3000;

/** A scripted AI answers at once, so new entries are let in one at a time: a disc is seen before what it does. */
function usePacing(feed) {
  const pace = useRef({ delays: new WeakMap(), free: 0 }).current;
  const now = performance.now();
  for (const entry of feed.filter((each) => each.fresh && !pace.delays.has(each))) {
    const delay = Math.min(LONGEST_DELAY, Math.max(0, pace.free - now));
    pace.delays.set(entry, Math.round(delay));
    pace.free = now + delay + (BEATS[entry.kind] ?? 80);
  }
  return pace.delays;
}

export const Chronicle = ({ t, draw }) =>
  html`<section class="log panel"><h2>So far</h2><${Feed} t=${t} label="So far" draw=${draw} /></section>`;

/** The feed as an open book, for the shared screen. */
export function Story({ t }) {
  const { writing } = t.status;
  return html`<div class="book"><${Feed} t=${t} label="So far" draw=${(entry) => t.game.shared.draw?.(entry, t)}>
    ${writing?.text && html`<p class="entry" aria-hidden="true"><span class="writing">${writing.text}</span></p>`}
  <//></div>`;
}

export const Failure = ({ t }) => t.status.failure && html`<p class="banner"><span>The AI could not move. ${t.status.failure}</span>
  <${Button} onClick=${() => t.send("go-on")}>Try again<//></p>`;

/** Once the game is over, it says how that ended. */
export const lastHeading = (t) => t.feed.findLast((entry) => entry.kind === "heading")?.text;

export const Ending = ({ t, children }) => html`<section class="ending panel">
  <${Icon} name="laurel-crown" />
  <${Question} t=${t}>${lastHeading(t)}<//>
  ${children}
  <${PlayAgain} t=${t} />
</section>`;

/** Who is in a seat, beside its wizard's name. */
export function Sitter({ t, seat }) {
  const words = seat === t.me.seat && !t.table.communal ? "you" : t.places[seat].ai ? "AI" : away(t, seat) ? "away" : "";
  return words && html`<span class=${classes("tag", words === "you" && "you")}>${words}</span>`;
}
