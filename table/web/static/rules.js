// The game's rules, which the server sends as a tree of tags and text.
import { kept } from "./memory.js";
import { Button, h, html, useEffect, useState } from "./ui.js";

const TAGS = new Set(["p", "ul", "ol", "li", "strong", "em", "table", "thead", "tbody", "tr", "th", "td"]);

function draw(part) {
  if (typeof part === "string") return part;
  const [tag, ...parts] = part;
  if (tag === "h1") return null;
  return h(TAGS.has(tag) ? tag : /^h\d$/.test(tag) ? "h3" : "div", {}, parts.map(draw));
}

export function Rules({ t }) {
  const [rules, setRules] = useState([]);
  useEffect(() => { t.send("rules").then((answer) => answer && setRules(answer.rules)); }, []);
  function guideAgain(event) {
    kept.set(`guided:${t.table.game}`, []);
    event.target.closest("dialog").close();
  }
  return html`<div class="rules">${rules.map(draw)}</div>
    <${Button} icon="barn-owl" onClick=${guideAgain}>Show the beginner’s tips again<//>`;
}
