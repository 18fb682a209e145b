// Wizard Slap Fight: the bench of wizards, the duel, and what each seat has to do.
import { Composer } from "../../composer.js";
import { useAnswer, useDraft } from "../../memory.js";
import { Chronicle, Credit, Ending, Guide, Hint, HintButton, Question, Sitter, UndoButton, useInView } from "../../parts.js";
import { Avatar, Button, Icon, classes, html } from "../../ui.js";
import shared from "./shared.js";
import { Slaps, Stage } from "./stage.js";

export default {
  name: (t, seat) => t.board.wizards[seat].player || t.board.wizards[seat].called,
  Screen,
  shared,
  tips: {
    wizard: "Each wizard bends the rules in one way. Three slaps put you out, and the last wizard standing wins.",
    insult: "Tap prompts into your insult, and add any words you like. Or tap them, then Idea, to have one written.",
    vote: "You are on the jury. Votes are secret, and only the totals are shown.",
  },
};

function Screen({ t }) {
  const { ask, board, status } = t;
  // A duel's result stays up until this device has moved on from it.
  const [resultSeen, setResultSeen] = useDraft("result", board.last_duel?.number ?? 0, false);
  const watching = !t.me.playing && board.duel?.said.length > 0;
  const unseen = board.last_duel && (status.over || !(resultSeen || watching)) && board.last_duel;
  // The timer does not wait for that, so the result then goes below the box.
  const timed = t.clocks.some((clock) => clock.kind === "timer" && clock.seat === ask?.seat);
  const result = !timed && unseen;
  const needed = useInView([Boolean(result), ask?.ticket, status.over]);
  const draw = (entry) => entry.kind === "line" ? html`<strong>${entry.who}:</strong> ${entry.text} <${Credit} by=${entry.by} />` : null;
  return html`<div class="slap-fight with-log">
    <div class="stack">
      <ul class="bench" aria-label="Wizards">${board.wizards.map((wizard, seat) => html`<li class=${classes(`tint-${seat}`, wizard.out && "out", status.waiting.includes(seat) && "deciding")}>
        <${Avatar} seat=${seat} />
        <span class="who"><strong>${t.name(seat)}</strong><span><${Slaps} wizard=${wizard} /> <${Sitter} t=${t} seat=${seat} /></span></span>
      </li>`)}</ul>
      ${result ? html`<div class="stack" ref=${needed}>${status.over && html`<${Ending} t=${t} />`}<${Stage} t=${t} duel=${result} /></div>`
        : html`<${Turn} t=${t} needed=${needed} />`}
      ${timed && unseen && html`<section class="stack" aria-label="The last duel"><h3>The last duel</h3><${Stage} t=${t} duel=${unseen} /></section>`}
      ${result && !status.over && html`<div class="dock"><div class="actions">
        <${Question} t=${t}>${t.name(result.winner)} wins<//>
        <${Button} kind="primary" onClick=${() => setResultSeen(true)}>Next duel<//>
      </div></div>`}
    </div>
    <${Chronicle} t=${t} draw=${draw} />
  </div>`;
}

function Turn({ t, needed }) {
  const { ask, board, hand } = t;
  const question = html`<${Question} t=${t} /><${Guide} t=${t} />`;
  const me = board.wizards[t.me.seat];
  const voting = ask?.kind === "vote";
  const stage = board.duel && html`<${Stage} t=${t} duel=${board.duel} vote=${voting && t.play} />`;
  return html`${!voting && stage}
    <div class="stack" ref=${ask && needed}>
      ${question}
      ${voting && stage}
      ${ask?.kind === "wizard" && html`<ul class="picks">${ask.wizards.map((wizard) => html`<${Pick} card=${wizard} icon="pointy-hat" onClick=${() => t.play(wizard.name)} />`)}</ul>`}
      ${ask?.kind === "items" && html`<${Items} t=${t} />`}
      ${ask?.kind === "insult" && html`<${Insult} t=${t} />`}
    </div>
    ${(t.status.hurry || (voting && t.me.undo)) && html`<div class="actions">
      ${t.status.hurry && html`<${Button} icon="hourglass" onClick=${() => t.send("hurry")}>Stop waiting for the AI<//>`}
      ${voting && html`<${UndoButton} t=${t} />`}
    </div>`}
    ${hand && ask?.kind !== "wizard" && !(voting && t.table.seats.length > 1) && html`<section class="stack" aria-label="Your hand">
      ${ask?.kind !== "insult" && hand.prompts.length > 0 && html`<h3>Your hand</h3>
        <div class="prompts">${hand.prompts.map((prompt) => html`<span class="prompt">${prompt}</span>`)}</div>`}
      ${board.phase !== "wizard" && html`<p class="muted"><${Icon} name="pointy-hat" /> <strong>${me.name}.</strong> ${me.rule}</p>`}
      ${ask?.kind !== "items" && hand.items.map((item) => html`<p class="muted"><${Icon} name="potion-ball" /> <strong>${item.name}.</strong> ${item.rule}</p>`)}
    </section>`}`;
}

const Pick = ({ card, icon, picked, onClick }) => html`<li><button type="button" class="pick" aria-pressed=${picked} onClick=${onClick}>
  <span class="pick-top"><${Icon} name=${icon} /><strong>${card.name}</strong></span>
  <span>${card.rule}</span><em>${card.text}</em>
</button></li>`;

function Items({ t }) {
  const [picked, setPicked] = useAnswer(t, "items", []);
  const names = t.ask.items.map((item) => item.name);
  const toggle = (name) => setPicked(names.filter((each) => picked.includes(each) !== (each === name)));
  return html`<ul class="picks">${t.ask.items.map((item) =>
      html`<${Pick} card=${item} icon="potion-ball" picked=${picked.includes(item.name)} onClick=${() => toggle(item.name)} />`)}</ul>
    <${Hint} t=${t} />
    <div class="actions items">
      <${Button} kind="primary" onClick=${() => t.play(picked)}>${picked.length ? "Play them" : names.length ? "Keep them for later" : "Ready"}<//><${HintButton} t=${t} />
    </div>`;
}

function Insult({ t }) {
  const { ask, hand } = t;
  // Only to light the cards up. The server finds the prompts in an insult, whatever their endings.
  const core = (prompt) => prompt.toLowerCase().replace(/^(an?|the|your) /, "");
  const used = (text) => hand.prompts.filter((prompt) => text.toLowerCase().includes(core(prompt)));
  const toggle = (prompt) => (text) => text.includes(prompt) ? text.replace(prompt, "").replace("  ", " ") : `${text} ${prompt} `.trimStart();
  const prompts = (change, text) => html`<div class="prompts" role="group" aria-label="Your prompts">${hand.prompts.map((prompt) =>
    html`<button type="button" class="prompt" aria-pressed=${used(text).includes(prompt)} onClick=${() => change(toggle(prompt))}>${prompt}</button>`)}</div>`;
  return html`<${Composer} t=${t} verb="Hurl it" placeholder="Your insult…" above=${prompts}
    wish=${(text) => (used(text).length === ask.needs ? used(text) : undefined)}>
    <${UndoButton} t=${t} />
  <//>`;
}
