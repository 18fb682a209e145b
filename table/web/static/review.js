// Going over a finished game: the chances as it went, and the decisions that cost most.
import { Button, Dialog, Icon, counted, html, useEffect, useState } from "./ui.js";

const WIDTH = 340, HEIGHT = 170, LEFT = 36, RIGHT = 12, TOP = 12, BOTTOM = 30;
const percent = (share) => `${Math.round(100 * share)}%`;

export function ReviewButton({ t }) {
  const [open, setOpen] = useState(false);
  return t.table.seats.length > 0 && html`<${Button} icon="crystal-ball" onClick=${() => setOpen(true)}>Review my game<//>
    ${open && html`<${Dialog} title="Your game, reviewed" onClose=${() => setOpen(false)}><${Reviews} t=${t} /><//>`}`;
}

function Reviews({ t }) {
  const { seats } = t.table;
  const [seat, setSeat] = useState(seats[0]);
  return html`${seats.length > 1 && html`<div class="actions">${seats.map((each) =>
    html`<${Button} kind=${each === seat ? "primary" : ""} aria-pressed=${each === seat} onClick=${() => setSeat(each)}>${t.name(each)}<//>`)}</div>`}
    <${Review} key=${seat} t=${t} seat=${seat} />`;
}

function Review({ t, seat }) {
  const answer = t.reviews[seat];
  useEffect(() => { if (!answer) t.send("review", { seat }); }, [answer]);
  if (!answer?.ready) return html`<${Progress} done=${answer?.done ?? 0} />`;
  if (!answer.review) return html`<p role="status">There is nothing here to review.</p>`;
  const { mistakes, unjudged, delegated } = answer.review;
  return html`<div class="review stack" tabindex="0">
    <h3>Your chance of winning</h3>
    <${Chart} review=${answer.review} />
    <h3>${mistakes.length ? "The decisions that cost most" : "No clearly better move was found."}</h3>
    <ol>${mistakes.map((each) => html`<li>
      <p><strong>Turn ${each.turn}</strong>, ${each.situation}. <span class="muted">It cost about ${(100 * each.cost).toFixed(each.cost < 0.1 ? 1 : 0)} points of your chance.</span></p>
      <p><b>You chose:</b> ${each.played}.</p>
      <p><b>Better:</b> ${each.better}. <span class="muted">${each.why}</span></p>
    </li>`)}</ol>
    ${delegated > 0 && html`<p class="muted">The AI made ${counted(delegated, "move")} for you, which ${delegated === 1 ? "is" : "are"} not held against you.</p>`}
    ${unjudged > 0 && html`<p class="muted">Not judged, being a resignation or a spell outside the grammar: ${unjudged}.</p>`}
  </div>`;
}

const Progress = ({ done }) => html`<div class="reviewing">
  <${Icon} name="crystal-ball" />
  <p role="status">The archmage is going over your moves…</p>
  <progress value=${done || undefined} aria-label="The review so far"></progress>
  <small class="muted">${percent(done)}. You can close this and come back.</small>
</div>`;

function Chart({ review: { chances, mistakes } }) {
  const first = chances[0].turn, last = Math.max(chances.at(-1).turn, first + 1);
  const x = (turn) => LEFT + (turn - first) / (last - first) * (WIDTH - LEFT - RIGHT);
  const y = (chance) => TOP + (1 - chance) * (HEIGHT - TOP - BOTTOM);
  const line = chances.map((point) => `${x(point.turn)},${y(point.chance)}`).join(" ");
  const starts = chances.filter((point) => Number.isInteger(point.turn) && point.turn < last);
  const labelled = starts.filter((_, place) => place % Math.ceil(starts.length / 12) === 0);
  const marks = [];
  for (const { point } of mistakes) {
    const mark = [x(chances[point].turn), y(chances[point].chance)];
    const step = mark[1] > HEIGHT / 2 ? -15 : 15;
    while (marks.some(([across, down]) => Math.hypot(across - mark[0], down - mark[1]) < 14)) mark[1] += step;
    marks.push(mark);
  }
  const spoken = labelled.map((point) => `Turn ${point.turn}: ${percent(point.chance)}.`).join(" ");
  return html`<svg viewBox=${`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label=${spoken}>
    ${[0, 0.5, 1].map((chance) => html`<line x1=${LEFT} x2=${WIDTH - RIGHT} y1=${y(chance)} y2=${y(chance)} />
      <text x=${LEFT - 5} y=${y(chance) + 3} text-anchor="end">${percent(chance)}</text>`)}
    ${labelled.map(({ turn }) => html`<text x=${x(turn)} y=${y(0) + 13} text-anchor="middle">${turn}</text>`)}
    <text x=${(LEFT + WIDTH) / 2} y=${HEIGHT - 3} text-anchor="middle">Turn</text>
    <polygon points=${`${x(first)},${y(0)} ${line} ${x(chances.at(-1).turn)},${y(0)}`} />
    <polyline points=${line} />
    ${marks.map(([across, down], rank) => html`<g transform=${`translate(${across} ${down})`}>
      <circle r="7" /><text class="rank" y="3.5" text-anchor="middle">${rank + 1}</text>
    </g>`)}
  </svg>`;
}
