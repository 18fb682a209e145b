// People as judges: giving a ruling, and choosing one to overrule.
import { useAnswer } from "../../memory.js";
import { UndoButton } from "../../parts.js";
import { Button, Dialog, Icon, Switch, html, useState } from "../../ui.js";
import { KIND_ICONS } from "./tiles.js";

const KINDS = ["attack", "hindrance", "defence", "trick", "nonsense"];

export function Ruling({ t }) {
  const { ask } = t;
  const [counters, setCounters] = useAnswer(t, "counters", ask.counters);
  const rule = (kind) => t.play({ ruling: counters && ask.against && kind !== "nonsense" ? `${kind} counter` : kind });
  // Anyone may drop an appeal, but a spell is taken back only by its caster.
  const cancels = ask.cancel && (ask.appealed || t.table.seats.includes(ask.caster));
  return html`${ask.against && html`<${Switch} on=${counters} onChange=${setCounters}>It is the exact answer to “${ask.against}”<//>`}
    <div class="actions verdicts">${(ask.settled ? [ask.usual] : KINDS).map((kind) => html`<${Button} icon=${KIND_ICONS[kind]}
      kind=${kind === ask.usual ? "primary" : ""} onClick=${() => rule(kind)}>${kind}<//>`)}</div>
    <div class="actions">
      ${cancels && html`<${Button} onClick=${() => t.play("cancel")}>Cancel<//>`}
      <${UndoButton} t=${t} />
      ${cancels && html`<small class="muted">${ask.appealed ? "Cancel keeps the old ruling." : "Cancel takes the spell back."}</small>`}
    </div>`;
}

export function Overrule({ t }) {
  const { rulings } = t.ask;
  const [choosing, setChoosing] = useState(false);
  const several = rulings.length > 1;
  function appeal({ move }) {
    setChoosing(false);
    t.play(move);
  }
  return html`<div class="last-word">
    <span>Disagree with ${several ? "a" : "the last"} ruling?</span>
    <${Button} kind="small" icon="banging-gavel" onClick=${() => (several ? setChoosing(true) : appeal(rulings[0]))}>Overrule<//>
  </div>
  ${choosing && html`<${Dialog} title="Overrule which?" onClose=${() => setChoosing(false)}>
    <p class="muted">The duel goes back to that spell, and you give the ruling. The rest of its volley stands.</p>
    <ul class="stack">${rulings.map((each) => html`<li><button type="button" class=${`appeal kind-${each.kind}`} onClick=${() => appeal(each)}>
      <${Icon} name=${KIND_ICONS[each.kind]} />
      <span><strong>${each.phrase}</strong><small>From ${t.name(each.caster)}. Ruled: ${each.kind}${each.counters && ", and a Counter"}</small></span>
    </button></li>`)}</ul>
  <//>`}`;
}
