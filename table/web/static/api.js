// The host's two requests: the menu, and a new table.
import { token } from "./memory.js";

export async function tables(wanted, key = token()) {
  const headers = { authorization: `Bearer ${encodeURIComponent(key)}`, "content-type": "application/json" };
  try {
    const reply = await fetch("api/tables", wanted ? { method: "POST", headers, body: JSON.stringify(wanted) } : { headers });
    return await reply.json();
  } catch {
    return { refused: "The server is not answering. Start it again with: wizardkit serve" };
  }
}
