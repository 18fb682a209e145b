// Requests: the menu, a new table and cards of the host's own, and a guest's join code.
import { token } from "./memory.js";

async function ask(path, body, key = token()) {
  const headers = { authorization: `Bearer ${encodeURIComponent(key)}` };
  let reply;
  try {
    reply = await fetch(`api/${path}`, body ? { method: "POST", headers, body } : { headers });
    return await reply.json();
  } catch {
    if (reply?.status === 413) return { refused: "That is too large for the proxy in front of the server." };
    return { refused: "The server is not answering. Start it again with: wizardkit serve" };
  }
}

export const tables = (wanted, key) => ask("tables", wanted && JSON.stringify(wanted), key);

const cardsOf = (game) => `cards/${encodeURIComponent(game)}`;

export async function checkCards(game, name, file) {
  // Read first, since a file that has gone would look like a server that has.
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return { refused: `${name} cannot be read. Choose it again.` };
  return ask(`${cardsOf(game)}?${new URLSearchParams({ name })}`, bytes);
}

export const keptCards = (game, chosen) => ask(`${cardsOf(game)}?${new URLSearchParams({ chosen })}`);

export const invitationFor = (code) => ask(`join/${code.replace(/[^a-z]/gi, "")}`);
