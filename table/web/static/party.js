// What keeps a party together from one game to the next: playing again, another game, and letting its phones back in.
import { tables } from "./api.js";
import { Offers } from "./offers.js";
import { Setup } from "./setup.js";
import { Button, Dialog, html, useEffect, useRef, useState } from "./ui.js";

/** The server takes every browser to the new table, this one included. */
export function PlayAgain({ t }) {
  const [progress, setProgress] = useState({});
  async function again() {
    if (progress.busy) return;
    setProgress({ busy: true });
    const reply = await tables({ game: t.table.game, after: t.id });
    if (!reply.id) setProgress(reply);
  }
  if (!t.table.host) return html`<p class="muted next-game">Stay here. When the host picks the next game, you will be taken to it.</p>`;
  return html`<div class="actions next-game">
      <${Button} kind="primary" icon="anticlockwise-rotation" onClick=${again}>${progress.busy ? "Shuffling…" : "Play again"}<//>
      <${Button} onClick=${() => t.open("games")}>Another game<//>
    </div>
    ${progress.refused && html`<p class="refusal" role="alert">${progress.refused}</p>`}`;
}

export function AnotherGame({ t, onClose }) {
  const [menu, setMenu] = useState();
  const [game, setGame] = useState();
  useEffect(() => { tables().then(setMenu); }, []);
  const party = { ...t.table.party, id: t.id, back: () => setGame(null) };
  return html`<${Dialog} title="Another game" wide=${!game} onClose=${onClose}>
    ${menu?.refused && html`<p class="refusal" role="alert">${menu.refused}</p>`}
    ${game ? html`<${Setup} game=${game} offer=${menu.games[game]} levels=${menu.levels} party=${party} />`
      : menu?.games && html`${party.company && html`<p class="muted">Everyone comes along, and nobody has to scan again.${t.status?.over === false && " This game is saved."}</p>`}
        <${Offers} games=${menu.games} choose=${setGame} />`}
  <//>`;
}

/** A page that had let phones in before the server restarted does so again. Any other asks first. */
export function Reopening({ t }) {
  const { asks_about_phones: asks, invitation } = t.table;
  const wasOpen = useRef(false);
  if (!asks) wasOpen.current = Boolean(invitation);
  useEffect(() => { if (asks && wasOpen.current) t.send("phones", { on: true }); }, [asks]);
  return asks && !wasOpen.current && html`<section class="banner reopening" aria-label="Phones">
    <span>Friends played this game on their phones. Open it to the network again?</span>
    <${Button} kind="primary" onClick=${() => t.send("phones", { on: true })}>Let phones rejoin<//>
    <${Button} onClick=${() => t.send("phones", { on: false })}>Not now<//>
  </section>`;
}
