// Chooses the screen from the address.
import { tables } from "./api.js";
import { Home } from "./home.js";
import { kept } from "./memory.js";
import { Table } from "./table.js";
import { html, render } from "./ui.js";

/** Secrets are stored and taken out of the address, so that a shared screen or link does not give them away. */
async function place() {
  const parts = new URLSearchParams(location.hash.slice(1));
  // A key is tried first, or any link could replace this browser's secret with one that its author knows.
  if (parts.has("host") && (await tables(null, parts.get("host"))).games) kept.set("host", parts.get("host"));
  if (parts.has("invite")) kept.set(`invite:${parts.get("table")}`, parts.get("invite"));
  if (parts.has("host") || parts.has("invite")) {
    parts.delete("host");
    parts.delete("invite");
    history.replaceState(null, "", `#${parts}`);
  }
  return parts;
}

let visits = 0;

async function show() {
  const parts = await place();
  const table = parts.get("table");
  visits += 1;
  const screen = table ? html`<${Table} key=${visits} id=${table} screen=${parts.has("screen")} />` : html`<${Home} key=${visits} game=${parts.get("new")} />`;
  render(screen, document.getElementById("app"));
  scrollTo(0, 0);
}

addEventListener("hashchange", show);
show();
