// The host's choices for a new game. The server lists them and checks them.
import { tables } from "./api.js";
import { useKept } from "./memory.js";
import { OwnCards } from "./own-cards.js";
import { Button, Icon, Stepper, Switch, html, submitting, useState } from "./ui.js";

/** With a `party`, it is in a dialog at their table, and starts from what they have played. */
export function Setup({ game, offer, levels, party }) {
  const before = party?.setups[game] ?? {};
  const offered = ([key]) => offer.options.some((option) => option.name === key);
  const [name, setName] = useKept("name", "");
  const [seats, setSeats] = useState(Math.min(offer.most, Math.max(offer.usual, party?.people ?? 0)));
  const [level, setLevel] = useState([before.level, party?.level].find((each) => offer.levels.includes(each)) ?? offer.levels[0]);
  const [options, setOptions] = useState(Object.fromEntries(Object.entries(before.options ?? {}).filter(offered)));
  const [lore, setLore] = useKept("lore", "");
  const [language, setLanguage] = useState(party?.language ?? "");
  const [cards, setCards] = useState(party?.cards[game] ?? "");
  const [progress, setProgress] = useState({});
  const world = offer.narrated ? { lore, language } : {};

  async function create(start) {
    if (progress.busy) return;
    setProgress({ busy: true });
    const reply = await tables({ game, level, options, cards, start, after: party?.id, ...world, ...(offer.communal ? {} : { seats, name }) });
    if (!reply.id) setProgress(reply);
    else if (!party) location.hash = `table=${reply.id}`;
  }

  const field = (option) => html`<${Field} option=${option} value=${options[option.name] ?? option.default ?? ""}
    onChange=${(value) => setOptions({ ...options, [option.name]: value })} />`;
  const houseRules = offer.options.filter((option) => !option.main);
  return html`<${party ? "div" : "main"} class="setup" style=${{ "--accent": offer.colour }}>
    ${party ? html`<${Button} kind="quiet back" onClick=${party.back}>← All games<//>` : html`<a class="back" href="#">← All games</a>`}
    <form class="panel" onSubmit=${submitting(() => create(true))}>
      <header>
        <span class="emblem"><${Icon} name=${offer.icon} /></span>
        <div><h1>${offer.title}</h1><p class="muted">${offer.about}</p></div>
      </header>
      ${offer.levels.length > 0 && html`<${Choice} label="Opponents" name="level" value=${level} onChange=${setLevel}
        choices=${offer.levels.map((key) => [key, levels[key].label, levels[key].about])} />`}
      ${offer.options.filter((option) => option.main).map(field)}
      ${!offer.communal && html`
        ${!party?.people && html`<label class="field">Your name (optional)
          <input maxlength="24" autocomplete="nickname" value=${name} onInput=${(event) => setName(event.target.value)} />
        </label>`}
        ${offer.most > offer.fewest && html`<div class="setting"><span>Seats, including yours</span>
          <${Stepper} label="Seats" value=${seats} min=${offer.fewest} max=${offer.most} onChange=${setSeats} /></div>`}`}
      ${offer.takes_cards && html`<${OwnCards} game=${game} chosen=${cards} onChoose=${setCards} />`}
      ${offer.narrated && html`<details><summary>Your own world${lore.trim() && " (with notes)"}</summary><div class="stack">
        <label class="field">Notes for the storyteller, one a line
          <textarea rows="4" maxlength="8000" placeholder="Dean Wobble: fears geese" value=${lore} onInput=${(event) => setLore(event.target.value)} />
        </label>
        <label class="field">Language (needs a large model)
          <input maxlength="40" placeholder="English" value=${language} onInput=${(event) => setLanguage(event.target.value)} />
        </label>
      </div></details>`}
      ${houseRules.length > 0 && html`<details><summary>More options</summary><div class="stack">${houseRules.map(field)}</div></details>`}
      ${progress.refused && html`<p class="refusal" role="alert">${progress.refused}</p>`}
      <div class="actions">
        <${Button} type="submit" kind="primary big" icon="fairy-wand">${offer.communal || party?.company ? "Start" : "Play solo"}<//>
        ${!offer.communal && html`<${Button} kind="big" icon="smartphone" onClick=${() => create(false)}>${party?.company ? "Wait for more friends" : "Play with friends"}<//>`}
      </div>
      <p class="muted centred" role="status">${progress.busy && "Shuffling… The very first game can take a minute."}</p>
    </form>
  <//>`;
}

const Choice = ({ label, name, value, choices, onChange }) => html`<fieldset class="choice">
  <legend>${label}</legend>
  ${choices.map(([key, title, about]) => html`<label>
    <input type="radio" name=${name} checked=${key === value} onChange=${() => onChange(key)} />
    <strong>${title}</strong>${about && html`<small>${about}</small>`}
  </label>`)}
</fieldset>`;

function Field({ option, value, onChange }) {
  if (option.choices.length) {
    const choices = option.choices.map(([key, words]) => [key, ...String(words).split(": ")]);
    return html`<${Choice} label=${option.label} name=${option.name} value=${value} choices=${choices} onChange=${onChange} />`;
  }
  if (option.kind === "switch") return html`<${Switch} on=${value} onChange=${onChange}>${option.label}<//>`;
  if (option.bounds && Number.isInteger(option.default)) {
    const [min, max] = option.bounds;
    return html`<div class="setting"><span>${option.label}</span>
      <${Stepper} label=${option.label} value=${value} min=${min} max=${max} onChange=${onChange} /></div>`;
  }
  return html`<label class="field">${option.label}
    <input maxlength="600" placeholder=${option.help} value=${value} onInput=${(event) => onChange(event.target.value)} />
  </label>`;
}
