// The shared screen, for a television. It is sent only what is face up, and the server says how long a result stays.
import { Clocks } from "./clocks.js";
import { Failure, Sitter, lastHeading } from "./parts.js";
import { PlayAgain } from "./party.js";
import { Avatar, Button, Icon, classes, html, listed } from "./ui.js";

export const SharedScreen = ({ t }) => t.table.started && t.me ? html`<${Playing} t=${t} />` : html`<${Gathering} t=${t} />`;

function Gathering({ t }) {
  const { table, places } = t;
  const ready = places.some((place) => !place.ai);
  return html`<main class="gathering">
    <${Join} t=${t} />
    <section class="guests" aria-label="The players">
      <h2>Gather your wizards</h2>
      <ul>${places.map((place, seat) => html`<li key=${`${seat} ${place.ai}`} class=${classes(`tint-${seat}`, place.ai && "empty")}>
        <${Avatar} seat=${seat} /><strong>${place.ai ? "Empty seat" : place.name || "The host"}</strong>
      </li>`)}</ul>
      ${table.bench.length > 0 && html`<p class="muted">Watching this one: ${listed(table.bench)}</p>`}
      <p class="muted">${!ready ? "Join on a phone to take a seat." : places.some((place) => place.ai) ? "Empty seats go to the AI."
        : places.length < table.sizes[1] ? "There is room for more." : "Every seat is taken."}</p>
      ${table.host ? ready && html`<${Button} kind="primary big" icon="fairy-wand" onClick=${() => t.send("start")}>Start the game<//>`
        : html`<p class="muted">The host will start the game.</p>`}
    </section>
  </main>`;
}

function Join({ t }) {
  const { invitation, host } = t.table;
  if (!invitation) {
    return host && html`<section class="join" aria-label="Joining">
      <${Button} kind="primary" icon="smartphone" onClick=${() => t.send("phones", { on: true })}>Let phones join<//>
    </section>`;
  }
  // A path keeps its last slash, which the page's own links need.
  const { origin, pathname } = new URL(invitation.link);
  const address = origin.replace("http://", "") + (pathname === "/" ? "" : pathname);
  return html`<section class="join" aria-label="Joining">
    <img src=${invitation.qr} alt="QR code to join this table" />
    <p><span>Scan, or go to <b>${address}</b> and type</span> <strong class="code">${invitation.code.replace(/.{4}/, "$& ")}</strong></p>
  </section>`;
}

function Playing({ t }) {
  const { Stage, Score, styles, headline = lastHeading } = t.game.shared;
  const { status, result } = t;
  const over = status.over && !result;
  return html`<main class="playing">
    ${styles && html`<link rel="stylesheet" href=${styles.href} />`}
    <section class="on-stage" aria-label="The game">
      <${Failure} t=${t} />
      ${over ? html`<div class="finale"><${Icon} name="laurel-crown" /><h2>${lastHeading(t) ?? "The game is over."}</h2><${PlayAgain} t=${t} /></div>`
        : html`<h2 class="headline">${headline(t) ?? t.table.title}</h2>`}
      <${Stage} t=${t} />
    </section>
    <div class="wings">
      <ul class=${classes("troupe", t.places.length > 6 && "crowded")} aria-label="The players">${t.places.map((_, seat) => html`
        <li class=${classes(`tint-${seat}`, status.waiting.includes(seat) && !result && "deciding")}>
          <${Avatar} seat=${seat} colour=${t.game.shared.colour?.(t, seat)} />
          <span class="who"><span><strong>${t.name(seat)}</strong> <${Sitter} t=${t} seat=${seat} /></span>${Score && html`<${Score} t=${t} seat=${seat} />`}</span>
        </li>`)}
      </ul>
      <${Join} t=${t} />
    </div>
    ${!over && html`<footer class="cue">
      ${result && html`<span class="held" key=${result.number} style=${{ "--seconds": `${result.seconds}s` }}></span>`}
      <${Cue} t=${t} /><${Clocks} t=${t} />
    </footer>`}
  </main>`;
}

function Cue({ t }) {
  const { status, places } = t;
  const people = [...new Set(status.waiting)].filter((seat) => places[seat] && !places[seat].ai);
  const left = places.flatMap((place, seat) => (place.away && !place.ai ? [seat] : []));
  const names = (seats) => listed(seats.map(t.name));
  if (left.length && left.length === places.filter((place) => !place.ai).length) {
    return html`<p role="status">Join on a phone to play as <b>${names(left)}</b></p>
      ${t.table.host && html`<${Button} onClick=${() => left.forEach((seat) => t.send("give-to-ai", { seat }))}>Let the AI play<//>`}`;
  }
  if (status.paused) return html`<p role="status">Tap <b>Go on</b> when you are ready</p>`;
  if (people.length) return html`<p role="status">Waiting for <b>${names(people)}</b></p>`;
  if (status.anyone) return html`<p role="status"><b>Anyone</b> can answer</p>`;
  const thinking = [...new Set(status.waiting)];
  return html`<p role="status" class="muted">${thinking.length > 0 && html`<span class="writing">Over to ${thinking.length > 3 ? "the AI" : names(thinking)}</span>`}</p>`;
}
