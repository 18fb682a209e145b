// New game and Continue.
import { invitationFor, tables } from "./api.js";
import { kept } from "./memory.js";
import { Offers } from "./offers.js";
import { Setup } from "./setup.js";
import { Button, Icon, html, listed, submitting, useEffect, useState } from "./ui.js";

const STAGES = { waiting: "Waiting to start", playing: "In progress", over: "Finished", missing: "Game not installed" };

export function Home({ game }) {
  const [menu, setMenu] = useState();
  useEffect(() => {
    document.title = "wizardkit";
    tables().then(setMenu);
  }, []);
  if (!menu) return null;
  if (menu.games && Object.hasOwn(menu.games, game)) return html`<${Setup} game=${game} offer=${menu.games[game]} levels=${menu.levels} />`;
  return html`<main class="home">
    <header class="masthead">
      <${Icon} name="pointy-hat" />
      <h1>wizardkit</h1>
      <p>Wizard games for friends, with AI in the empty seats.</p>
    </header>
    ${menu.refused ? html`<${Outside} reason=${menu.refused} />` : html`<${Menu} menu=${menu} />`}
    <footer>An unofficial companion to other people’s games. Icons from game-icons.net. <a href="static/vendor/LICENSES.txt">Credits</a></footer>
  </main>`;
}

function Outside({ reason }) {
  const last = kept.get("last-table");
  const [code, setCode] = useState("");
  const [refused, setRefused] = useState();
  async function join() {
    const reply = await invitationFor(code);
    if (reply.table) location.hash = new URLSearchParams(reply);
    else setRefused(reply.refused);
  }
  return html`<section class="panel centred outside">
    <p>To join a friend’s game, scan the QR code on their screen, or type its code.</p>
    <form class="inline-form" onSubmit=${submitting(join)}>
      <label class="field">Code<input required pattern=".*[A-Za-z].*" maxlength="16" autocomplete="off" autocapitalize="characters" spellcheck="false"
        value=${code} onInput=${(event) => setCode(event.target.value)} /></label>
      <${Button} type="submit" kind="primary">Join<//>
    </form>
    ${refused && html`<p class="refusal" role="alert">${refused}</p>`}
    ${last && html`<a class="button" href=${`#table=${last}`}>Back to your table</a>`}
    <p class="muted">${reason}</p>
  </section>`;
}

const Menu = ({ menu }) => html`
  <section aria-labelledby="new-game">
    <h2 id="new-game">New game</h2>
    <${Offers} games=${menu.games} />
  </section>
  <section aria-labelledby="continue">
    <h2 id="continue">Continue</h2>
    ${!menu.tables.length && html`<p class="muted">Every move is saved. Your games will be here, including those begun in a terminal.</p>`}
    <ul class="saves">${menu.tables.map((table) => html`<${Save} table=${table} offer=${table.stage === "missing" ? { title: table.game, icon: "hourglass" } : menu.games[table.game]} />`)}</ul>
  </section>`;

function Save({ table, offer }) {
  const when = new Date(table.changed * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const facts = [listed(table.names) || `${table.seats} seats`, table.level && `${table.level} AI`, table.turn];
  return html`<li>
    <a class="save" style=${{ "--accent": offer.colour }} href=${`#table=${table.id}`}>
      <span class="emblem"><${Icon} name=${offer.icon} /></span>
      <span><strong>${offer.title}</strong><small>${facts.filter(Boolean).join(" · ")}</small><small>${when}</small></span>
      <span class="tag">${table.result || STAGES[table.stage]}</span>
    </a>
  </li>`;
}
