// Wizard Community College, and its companion: the story, and the question under it.
import { Composer } from "../../composer.js";
import { useAnswer } from "../../memory.js";
import { Choices, Credit, Feed, Guide, Question, UndoButton } from "../../parts.js";
import { PlayAgain } from "../../party.js";
import { Avatar, Button, ConfirmButton, Icon, html, useLayoutEffect, useRef, useState } from "../../ui.js";
import { Unsent, overrule } from "./house-rules.js";
import { CardChoices, Disc, DiscPicker } from "./pieces.js";
import shared from "./shared.js";
import { Keepsakes, Side } from "./side.js";

const college = {
  name: (t, seat) => (t.board.wizards[seat]?.colours.length === 0 && t.places[seat].name) || t.board.names[seat],
  Screen,
  shared: { ...shared, draw: (entry, t) => draw(t, entry) },
  tips: {
    character: "You are students who can barely control their magic, telling a story together. Nobody wins, so pick whoever makes you smile.",
    detail: "Add anything to the scene: others may use it later. Idea gives you a line whenever you are stuck.",
    cast: "Say what you hope your magic will do. Then a disc comes out of the bag, and another player tells you how it really went.",
    resolve: "The disc has come to you, so you tell what their spell does. Disasters make the best stories.",
  },
};

export default college;

export const companion = {
  ...college,
  tips: {
    event: "Play with your own cards and bag. Type the event here so that the storyteller knows what is going on.",
    cast: "Type the spell, then a slash and the disc that you drew. Leave the disc out, and you are asked for it.",
    disc: "A disc in another player’s colour is theirs to resolve. The storyteller takes all the rest.",
  },
};

const VERBS = { cast: "Cast it", event: "Set the scene", goals: "Set objectives", note: "Write it down", map: "Mark the map" };

function Screen({ t }) {
  const { writing } = t.status;
  const desk = useRef();
  useLayoutEffect(() => { desk.current.scrollTop = 0; }, [t.ask?.key]);
  return html`<div class="told college">
    <${Side} t=${t} />
    <section class="book" aria-label="The story">
      <${Feed} t=${t} label="The story so far" draw=${(entry) => draw(t, entry)}>
        ${!t.feed.length && html`<p class="entry heading">The story starts here</p>`}
        ${writing && html`<div class="entry line" aria-hidden="true">
          <${Avatar} seat=${writing.seat} colour=${t.board.wizards[writing.seat]?.colours[0] ?? ""} />
          <p><strong>${t.name(writing.seat)}</strong> <span class="writing">${writing.text}</span></p>
        </div>`}
      <//>
      ${t.ask && !t.ask.editing && html`<${Guide} t=${t} />`}
      <${SecondThoughts} t=${t} />
    </section>
    <section class="desk panel stack" aria-label="Your move" ref=${desk} data-asks=${t.ask?.kind ?? "nothing"}>
      <${Unsent} t=${t} />
      ${t.ask?.kind === "event" ? html`<${NextEvent} t=${t} />` : html`<${Question} t=${t}>${t.ask?.editing ? `Change what ${t.name(t.ask.seat).replace(/^The c/, "the c")} said.` : undefined}<//>
        ${t.ask && html`<${Answer} t=${t} />`}`}
      ${!t.ask && t.status.paused && t.me.playing && html`<div class="actions">
        <${Button} kind="primary" onClick=${() => t.send("go-on")}>Go on<//>
      </div>`}
      ${t.status.over && html`<${Keepsakes} t=${t}><${PlayAgain} t=${t} /><//>`}
    </section>
  </div>`;
}

/** Under the story, whatever is being asked. An edit has its own Cancel. */
const SecondThoughts = ({ t }) => !t.ask?.editing && (t.me.undo || t.me.line) && html`<div class="last-word">
  <${UndoButton} t=${t} />
  <span>${t.me.line && "AI’s last line:"}</span>
  ${t.me.line && html`<${Button} kind="small" onClick=${() => t.send("retell", { ticket: t.me.line })}>Retell<//>
    <${Button} kind="small" onClick=${() => t.send("edit", { ticket: t.me.line })}>Edit<//>`}
</div>`;

const EndTheStory = ({ move, t }) => html`<${ConfirmButton} question="End the story for good?"
  warning="You can keep it afterwards, but you cannot add to it." yes="End it" no="Not yet" onConfirm=${() => t.play(move)}>End the story<//>`;

/** The companion, between events. Every move is saved already, so stopping changes nothing but this page. */
function NextEvent({ t }) {
  const [stopped, setStopped] = useState(false);
  if (!stopped) {
    return html`<${Question} t=${t} /><${Line} t=${t}>
      ${t.board.term > 0 && html`<${Button} onClick=${() => setStopped(true)}>Stop for today<//>`}
    <//>`;
  }
  return html`<${Question} t=${t}>Stopped for today.<//>
    <p>The story is saved. To pick it up, ${t.table.host ? "choose" : "the host chooses"} it under Continue on the home page.</p>
    <div class="actions">
      <${Button} kind="primary" onClick=${() => setStopped(false)}>Play on<//>
      ${t.table.host && html`<a class="button" href="#">Home</a>`}
      <${EndTheStory} t=${t} move=${{ end: true }} />
    </div>`;
}

function draw(t, entry) {
  if (entry.kind === "line") {
    return html`<${Avatar} seat=${entry.seat} colour=${entry.colour} />
      <p class=${entry.part}><strong>${entry.who}${entry.part === "resolution" && " resolves"}</strong> ${entry.text} <${Credit} by=${entry.by} /></p>`;
  }
  if (entry.kind === "disc") {
    return html`<span class="bag"><${Icon} name="swap-bag" /></span><${Disc} colour=${entry.colour} symbol=${entry.symbol} />
      <p><strong>${entry.text}</strong> ${entry.colour && html`<small>${entry.colour} disc</small>`}</p>`;
  }
  return entry.kind === "event" ? html`${entry.title && html`<strong>${entry.title}</strong>`}<p>${entry.text}</p>` : null;
}

function Answer({ t }) {
  const { ask } = t;
  if (ask.kind === "disc") return html`<${DiscPicker} t=${t} />`;
  if (ask.kind === "play-on") {
    return html`<div class="actions"><${Button} kind="primary" onClick=${() => t.play(true)}>Play on<//><${EndTheStory} t=${t} move=${false} /></div>`;
  }
  if (!ask.choices) return html`<${Line} t=${t} />`;
  return ask.choices[0].card ? html`<${CardChoices} t=${t} />` : html`<${Choices} t=${t} />`;
}

function Line({ t, children }) {
  const { ask, board } = t;
  const [caster, setCaster] = useAnswer(t, "caster", ask.seat);
  const casting = ask.kind === "cast";
  const ownTurn = casting && t.table.communal && !ask.editing;
  const cards = caster === ask.seat ? ask.cards : board.wizards[caster].cards;
  const withCard = (card) => (text) => text ? `${text} ${card.name} ` : `I ${card.kind === "item" ? "use" : "cast"} ${card.name} `;
  const atTarget = (target) => (text) => `${text}${cards.some((card) => text.endsWith(card.name)) ? " on" : ""} ${target} `.trimStart();
  const shortcuts = (add) => casting && html`
    ${ownTurn && t.table.seats.length > 1 && html`<label class="setting">Whose spell?
      <select value=${caster} onChange=${(event) => setCaster(Number(event.target.value))}>
        ${t.table.seats.map((seat) => html`<option value=${String(seat)}>${t.name(seat)}</option>`)}
      </select>
    </label>`}
    <div class="chips hand" role="group" aria-label="Add a card to your spell">
      ${cards.map((card) => html`<button type="button" class="spell-chip" onClick=${() => add(withCard(card))}>
        <strong>${card.name}</strong>${card.does && html`<small>${card.does}</small>`}
      </button>`)}
    </div>
    <div class="chips targets" role="group" aria-label="Add a target to your spell">
      ${board.scene?.cast.map((target) => html`<button type="button" class="chip" onClick=${() => add(atTarget(target))}>${target}</button>`)}
    </div>`;
  return html`${ask.advice && !ask.editing && html`<p class="muted">${ask.advice}</p>`}
    <${Composer} t=${t} verb=${VERBS[ask.kind] ?? "Say it"} above=${shortcuts}
      placeholder=${ownTurn ? "I freeze the squid / blue miscast" : "In your own words…"}
      extra=${caster === ask.seat ? {} : { caster }} about=${ask.open ? { kind: ask.kind, year: board.year, term: board.term } : undefined}>
      ${ownTurn && html`<${Button} onClick=${() => overrule(t, "end-event")}>End this event<//>`}
      ${children}
    <//>`;
}
