// Making a spell, a Deflect or a Dodge: by tapping tiles, by typing, or by both. The server reads what is typed.
import { useAnswer } from "../../memory.js";
import { Hint } from "../../parts.js";
import { Button, classes, counted, html, submitting, useEffect, useRef } from "../../ui.js";
import { Tiles, inOrder } from "./tiles.js";

const VERBS = { cast: "Cast", deflect: "Deflect", dodge: "Dodge" };
let typedLast = false;

/** Only to light the tiles up. */
const says = (word) => (token) => word.forms.some((form) =>
  /\p{Script=Latin}/u.test(form) ? token.startsWith(form.replace(/(?<=..)[ey]$/, "")) && /^.{0,2}(ing)?$/.test(token.slice(form.length)) : token.includes(form));
const tokens = (text) => text.toLowerCase().split(/([^\p{L}\p{M}]+)/u);

/** The tiles, as they would be typed. */
function asLine({ mode, words, old }) {
  if (mode === "deflect") return old || words.length ? `swap ${old ?? "…"} for ${words[0] ?? "…"}` : "";
  return words.length ? `${mode === "dodge" ? "dodge " : ""}${words.join(" ")}` : "";
}

/** `pass` is called for a hint that says to. */
export function SpellBuilder({ t, pass }) {
  const { ask, hand } = t;
  const modes = [ask.lengths && "cast", ask.swappable && "deflect", ask.dodge && "dodge"].filter(Boolean);
  const [draft, setDraft] = useAnswer(t, "spell", { mode: modes[0], words: [] });
  // An overrule can bring the question back with another hand.
  const mode = modes.includes(draft.mode) ? draft.mode : modes[0];
  const words = draft.words.filter((name) => hand.words.some((word) => word.word === name));
  const { typed, old } = draft;
  const [fewest, most] = { cast: ask.lengths, deflect: [1, 1], dodge: [ask.dodge, ask.dodge] }[mode] ?? [1, 0];
  const ready = typed ? typed.trim() : words.length >= fewest && (mode !== "deflect" || old);
  const tiled = { cast: { cast: words }, deflect: { deflect: old, with: words[0] }, dodge: { dodge: words } }[mode];
  const picked = typed ? hand.words.filter((word) => tokens(typed).some(says(word))).map((word) => word.word) : words;

  const box = useRef();
  // Whoever typed their last move is ready to type the next. On a phone, the keyboard would cover the tiles.
  useEffect(() => { if (typedLast && matchMedia("(hover: hover)").matches) box.current?.focus(); }, []);

  function type(text) {
    const meant = /^\s*(swap|deflect)\b/i.test(text) ? "deflect" : /^\s*dodge\b/i.test(text) ? "dodge" : "cast";
    setDraft({ way: draft.way, mode: text ? meant : mode, words: [], typed: text });
  }
  function toggle(word) {
    if (typed) {
      const without = typed.split(/([^\p{L}\p{M}]+)/u).filter((token) => !says(word)(token.toLowerCase())).join("");
      return type(picked.includes(word.word) ? without.replace(/ +/g, " ").trimStart() : `${typed.trimEnd()} ${word.word}`);
    }
    const others = words.filter((each) => each !== word.word);
    return setDraft({ ...draft, mode, words: others.length < words.length ? others : [...others.slice(0, most - 1), word.word] });
  }
  /** A suggestion is laid out as tiles, to be changed or played. One with no tiles is played at once. */
  function layOut(suggested) {
    if (suggested.deflect) setDraft({ mode: "deflect", old: suggested.deflect, words: [suggested.with] });
    else if (suggested.dodge) setDraft({ mode: "dodge", words: suggested.dodge });
    else if (suggested.cast) setDraft({ mode: "cast", words: suggested.cast });
    else if (suggested === "pass") pass();
    else t.play(suggested);
  }
  function cast() {
    typedLast = Boolean(typed);
    if (/^\s*hint\s*$/i.test(typed ?? "")) t.answer("idea").then(() => type(""));
    else if (ready) t.play(typed ? { text: typed } : tiled);
  }
  function enterCasts(event) {
    if (event.key === "Enter" && !event.isComposing) submitting(cast)(event);
  }

  const size = fewest === most ? counted(most, "word") : `${fewest} to ${most} words`;
  const prompt = { cast: `Tap ${size}, or type a spell`, deflect: "Tap one of theirs, then one of yours", dodge: `Tap ${size} to drop` }[mode];
  return html`
    ${ask.ways && html`<${Ways} ways=${ask.ways} modes=${modes} mode=${mode} named=${draft.way}
      choose=${(way) => setDraft({ words: [], ...way.draft, mode: way.mode, way: way.name })} />`}
    ${mode === "deflect" && html`<${Tiles} label="Their words" words=${ask.swappable} picked=${[old]}
      onPick=${({ word }) => setDraft({ mode, words: picked.slice(0, 1), old: word })} />`}
    ${mode && html`<form class="spell-line" onSubmit=${submitting(cast)}>
      <textarea ref=${box} rows="1" maxlength="200" enterkeyhint="send" autocapitalize="none" aria-label="Your spell" placeholder=${prompt}
        value=${typed || asLine({ mode, words, old })} onInput=${(event) => type(event.target.value)} onKeyDown=${enterCasts}></textarea>
      <${Button} type="submit" kind="primary" icon="fairy-wand" disabled=${!ready}>${VERBS[mode]}<//>
    </form>`}
    <${Tiles} label="Your words" words=${inOrder(hand.words)} picked=${picked} onPick=${mode && toggle} />
    <${Hint} t=${t} use=${(idea) => layOut(idea.move)} />`;
}

function Ways({ ways, modes, mode, named = "Block", choose }) {
  const isChosen = (way) => way.mode === mode && (mode !== "cast" || way.name === (named === "Counter" ? named : "Block"));
  return html`<div class="ways" role="group" aria-label="Ways out">${ways.map((way) => html`<button type="button"
      class=${classes("way", way.draft && "possible")} disabled=${!modes.includes(way.mode)} aria-pressed=${isChosen(way)} onClick=${() => choose(way)}>
      <strong>${way.name}${way.draft && " ✓"}</strong><small>${way.cost}</small>
    </button>`)}</div>
    <small class="narrow-only muted">${ways.filter(isChosen).map((way) => `${way.name}: ${way.cost}`)}</small>`;
}
