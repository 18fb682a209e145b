// Each game's screen, by its name in the server's menu.
import { bidding } from "./bidding.js";
import { college, companion } from "./college.js";

export const GAMES = { bidding, college, companion };
