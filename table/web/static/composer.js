// Typing a line, with the AI's idea to take or change. An idea taken as it stands keeps its author's mark.
import { TypingTimer } from "./clocks.js";
import { keepDraft, useAnswer, useDrafts } from "./memory.js";
import { Credit } from "./parts.js";
import { Button, html, submitting, useEffect, useLayoutEffect, useRef } from "./ui.js";

const isBeingWritten = (idea) => Boolean(idea && !idea.ready && !idea.failed);

/** What was typed here for a question that anyone could answer, and somebody else did. Each has its `text` and `about`. */
export const useUnsent = (t) => useDrafts()
  .filter(({ name, value }) => value?.about && value.text.trim() && value.text !== value.idea && name !== `line:${t.ask?.key}`)
  .map(({ name, value }) => ({ ...value, drop: () => keepDraft(name) }));

/**
 * `above(change, text)` draws shortcuts that change the text. `extra` goes into a typed move. `wish(text)` shapes an idea.
 * `about` is kept with the words until they are sent, for `useUnsent`.
 */
export function Composer({ t, verb, placeholder, above, extra = {}, wish, about, children }) {
  const { ask } = t;
  const [draft, setDraft] = useAnswer(t, "line", { text: "", idea: null });
  const box = useRef();
  const settled = useRef();
  // If somebody else changes the question, the rest of a sentence must not land in the next one's box.
  useLayoutEffect(() => () => { if (settled.current !== ask.key) box.current?.blur(); }, [ask.key]);
  const idea = ask.idea?.ready ? ask.idea : null;
  const writing = isBeingWritten(ask.idea);
  const untouched = draft.text === "" || draft.text === draft.idea;
  const isIdea = idea && draft.text === idea.text;
  const takeIdea = () => setDraft({ text: idea.text, idea: idea.text });
  // What a person has typed is never written over.
  useEffect(() => { if (idea && untouched && draft.idea !== idea.text) takeIdea(); }, [idea?.text, ask.ticket]);

  // The words stay after they are sent, so that Undo brings them back.
  async function settle(action, details) {
    setDraft({ ...draft, about: undefined });
    settled.current = ask.key;
    const answer = await t.answer(action, details);
    if (!answer) settled.current = null;
    if (!answer && draft.about) setDraft(draft);
    return answer;
  }
  function say() {
    if (isIdea && !Object.keys(extra).length) settle("accept");
    else if (draft.text.trim()) settle("move", { move: { text: draft.text, ...extra } });
    else box.current.focus();
  }
  const cancel = async () => (await settle("cancel")) && setDraft(undefined);
  function enterSays(event) {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) submitting(say)(event);
  }
  function change(words) {
    setDraft({ ...draft, about, text: words(draft.text.trimEnd()) });
    // On a phone, the focus would bring the keyboard up over the cards.
    if (matchMedia("(hover: hover)").matches) box.current.focus();
  }
  return html`<form class="composer" onSubmit=${submitting(say)}>
    ${above?.(change, draft.text)}
    <textarea ref=${box} rows="3" maxlength="4000" enterkeyhint="send" aria-label=${ask.question} placeholder=${placeholder} value=${draft.text}
      onInput=${(event) => setDraft({ ...draft, about, text: event.target.value })} onKeyDown=${enterSays}></textarea>
    <div role="status">
      ${writing && html`<p class="hint"><span class="writing">${ask.idea.text || "Thinking"}</span></p>`}
      ${ask.idea?.failed && html`<p class="hint">The AI has no idea just now.</p>`}
      ${isIdea && html`<p class="muted">Suggested <${Credit} by=${idea.by} />. Use it as it is, or change it.</p>`}
      ${idea && !untouched && draft.idea !== idea.text && html`<p class="hint">
        <span>${idea.text} <${Credit} by=${idea.by} /></span><${Button} kind="small" onClick=${takeIdea}>Use it<//>
      </p>`}
    </div>
    <div class="actions">
      <${Button} type="submit" kind="primary" icon="quill-ink">${verb}<//>
      ${ask.ideas && html`<${Button} icon="light-bulb" onClick=${() => writing || t.answer("idea", { wish: isIdea ? undefined : wish?.(draft.text) })}>${idea ? "Another idea" : "Idea"}<//>`}
      ${ask.editing ? html`<${Button} onClick=${cancel}>Cancel<//>`
        : (ask.actions ?? []).map(({ label, move }) => html`<${Button} onClick=${() => settle("move", { move })}>${label}<//>`)}
      ${children}
      <${TypingTimer} key=${ask.ticket} t=${t} text=${draft.text} />
    </div>
  </form>`;
}
