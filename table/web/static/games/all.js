// Each game's screen, by its name in the server's menu.
import { bidding } from "./bidding.js";
import { college, companion } from "./college.js";
import { duel } from "./duel.js";
import { slap } from "./slap.js";

export const GAMES = { bidding, duel, college, slap, companion };
