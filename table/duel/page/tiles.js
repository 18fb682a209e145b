// Word tiles, and tapping them into a spell, a Deflect or a Dodge. The server says how many words each may take.
import { useDraft } from "../../memory.js";
import { Hint } from "../../parts.js";
import { Button, Icon, classes, html, listed } from "../../ui.js";

export const KIND_ICONS = { attack: "fire-spell-cast", hindrance: "spider-web", defence: "checked-shield", trick: "magic-hat", nonsense: "smoke-bomb" };

export function Tile({ word, picked, onClick }) {
  const tag = onClick ? "button" : "span";
  return html`<${tag} class=${classes("tile", `kind-${word.purpose}`, word.answers_now && "answering")}
    title=${word.answers?.length ? `Answers ${listed(word.answers)}` : null} aria-pressed=${onClick && picked} onClick=${onClick}>
    <strong>${word.word}</strong>
    <small>${word.purpose && html`<${Icon} name=${KIND_ICONS[word.purpose]} /> `}${word.purpose || "extra"}</small>
    ${word.answers_now ? html`<small class="answers">answers ${word.answers_now}</small>`
      : html`<small>${[word.element, word.effect].filter(Boolean).join(", ")}</small>`}
  <//>`;
}

export function SpellBuilder({ t }) {
  const { ask, hand } = t;
  const modes = [ask.lengths && "cast", ask.swappable && "deflect", ask.dodge && "dodge"].filter(Boolean);
  const [draft, setDraft] = useDraft("spell", ask.ticket, { mode: modes[0], words: [] });
  const { mode, words, old } = draft;
  const [fewest, most] = { cast: ask.lengths, deflect: [1, 1], dodge: [ask.dodge, ask.dodge] }[mode] ?? [1, 0];
  const ready = words.length >= fewest && (mode !== "deflect" || old);
  const move = { cast: { cast: words }, deflect: { deflect: old, with: words[0] }, dodge: { dodge: words } }[mode];

  function toggle(word) {
    const others = words.filter((each) => each !== word);
    setDraft({ ...draft, words: others.length < words.length ? others : [...others.slice(0, most - 1), word] });
  }
  /** A suggestion is laid out as tiles, to be changed or played. One with no tiles is played at once. */
  function layOut(suggested) {
    if (suggested.deflect) setDraft({ mode: "deflect", old: suggested.deflect, words: [suggested.with] });
    else if (suggested.dodge) setDraft({ mode: "dodge", words: suggested.dodge });
    else if (suggested.cast) setDraft({ mode: "cast", words: suggested.cast });
    else t.play(suggested);
  }

  const prompt = { cast: `Tap ${fewest === most ? most : `${fewest} to ${most}`} words`, deflect: "Tap a word of theirs, then one of yours", dodge: `Tap ${most} words to drop` }[mode];
  const verb = { cast: "Cast", deflect: "Deflect", dodge: "Dodge" }[mode];
  const isChosen = (way) => way.mode === mode && (mode !== "cast" || (draft.way ?? "Block") === way.name);
  const choose = (way) => setDraft({ words: [], ...way.draft, mode: way.mode, way: way.name });
  return html`
    ${ask.ways && html`<div class="ways" role="group" aria-label="Ways out">${ask.ways.map((way) => html`<button type="button"
      class=${classes("way", way.draft && "possible")} disabled=${!modes.includes(way.mode)} aria-pressed=${isChosen(way)} onClick=${() => choose(way)}>
      <strong>${way.name}${way.draft && " ✓"}</strong><small>${way.cost}</small>
    </button>`)}</div>`}
    ${ask.ways && html`<small class="narrow-only muted">${ask.ways.filter(isChosen).map((way) => `${way.name}: ${way.cost}`)}</small>`}
    ${mode === "deflect" && html`<div class="tiles" role="group" aria-label="Their words">${ask.swappable.map((word) =>
      html`<${Tile} word=${word} picked=${word.word === old} onClick=${() => setDraft({ ...draft, old: word.word })} />`)}</div>`}
    ${mode && html`<div class="spell-line">
      <output class=${words.length ? "" : "muted"}>${!words.length ? prompt : mode === "deflect" ? `${old ?? "…"} → ${words[0]}` : words.join(mode === "cast" ? " " : ", ")}</output>
      <${Button} kind="primary" icon="fairy-wand" disabled=${!ready} onClick=${() => t.play(move)}>${verb}<//>
    </div>`}
    <div class="tiles" role="group" aria-label="Your words">${hand.words.map((word) =>
      html`<${Tile} key=${word.word} word=${word} picked=${words.includes(word.word)} onClick=${mode && (() => toggle(word.word))} />`)}</div>
    <${Hint} t=${t} use=${(idea) => layOut(idea.move)} />
    <div class="actions passing">
      ${ask.uses.map(({ label, move: use }) => html`<${Button} onClick=${() => t.play(use)}>${label}<//>`)}
      <${Button} kind=${mode || ask.ways ? "" : "primary"} onClick=${() => t.play("pass")}>${ask.pass}<//>
    </div>`;
}
