// New game and Continue.
import { tables } from "./api.js";
import { kept } from "./memory.js";
import { Setup } from "./setup.js";
import { Icon, html, listed, useEffect, useState } from "./ui.js";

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
  return html`<section class="panel centred">
    <p>${reason}</p>
    <p>To join a friend’s game, scan the QR code on their screen.</p>
    ${last && html`<a class="button primary" href=${`#table=${last}`}>Back to your table</a>`}
  </section>`;
}

const Menu = ({ menu }) => html`
  <section aria-labelledby="new-game">
    <h2 id="new-game">New game</h2>
    <ul class="offers">
      ${Object.entries(menu.games).map(([game, offer]) => html`<li>
        <a class="offer" style=${{ "--accent": offer.colour }} href=${`#new=${game}`}>
          <span class="emblem"><${Icon} name=${offer.icon} /></span>
          <strong>${offer.title}</strong>
          <span class="about">${offer.about}</span>
          ${!offer.communal && html`<small>${offer.fewest === offer.most ? offer.most : `${offer.fewest} to ${offer.most}`} seats</small>`}
        </a>
      </li>`)}
    </ul>
  </section>
  <section aria-labelledby="continue">
    <h2 id="continue">Continue</h2>
    ${!menu.tables.length && html`<p class="muted">Every move is saved. Your games will be here, including those begun in a terminal.</p>`}
    <ul class="saves">${menu.tables.map((table) => html`<${Save} table=${table} offer=${table.stage === "missing" ? { title: table.game, icon: "hourglass" } : menu.games[table.game]} />`)}</ul>
  </section>`;

function Save({ table, offer }) {
  const when = new Date(table.changed * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return html`<li>
    <a class="save" style=${{ "--accent": offer.colour }} href=${`#table=${table.id}`}>
      <span class="emblem"><${Icon} name=${offer.icon} /></span>
      <span><strong>${offer.title}</strong><small>${listed(table.names) || `${table.seats} seats`} · ${when}</small></span>
      <span class="tag">${STAGES[table.stage]}</span>
    </a>
  </li>`;
}
