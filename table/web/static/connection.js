// A table's socket: it keeps the state up to date, pairs commands with answers, and comes back by itself.
import { kept, token } from "./memory.js";

const FEED_LENGTH = 300;
const LONGEST_WAIT = 4000;
const OFFLINE = "Not connected just now. Try again in a moment.";
const LOST = { refused: "The connection dropped. If your move is not shown when it is back, make it again." };

export class Connection {
  state = { feed: [] };
  online = false;
  closed = null;
  /** The table that the party has moved on to. */
  next = "";
  #answers = new Map();
  #inFlight = new Set();
  #retry = true;
  #sent = 0;
  #told = 0;
  #wait = 0;
  #socket;
  #timer;

  /** `screen` is whether this is a shared screen. `on` has `change()`, `news(entries)`, `notice(text)`, and `back(stale)` with a refusal that no longer holds. */
  constructor(table, screen, on) {
    this.table = table;
    this.screen = screen;
    this.on = on;
    this.#open();
    document.addEventListener("visibilitychange", this.#wake);
    addEventListener("online", this.#wake);
  }

  get busy() {
    return this.#answers.size > 0;
  }

  /** Resolves to the answer. A second tap while the first is on its way is dropped. */
  async send(command) {
    const key = JSON.stringify(command);
    if (this.#inFlight.has(key)) return { refused: "" };
    if (!this.online) return { refused: OFFLINE };
    const id = ++this.#sent;
    this.#inFlight.add(key);
    this.#socket.send(JSON.stringify({ id, ...command }));
    const answered = new Promise((resolve) => this.#answers.set(id, resolve));
    this.on.change();
    const answer = await answered;
    this.#inFlight.delete(key);
    return answer;
  }

  stop() {
    document.removeEventListener("visibilitychange", this.#wake);
    removeEventListener("online", this.#wake);
    this.#hangUp();
  }

  // A phone that has slept, or changed networks, may hold a dead socket for minutes before it notices.
  #wake = () => {
    if (document.visibilityState === "visible" && this.#retry) this.#open();
  };

  #open() {
    this.#hangUp();
    const address = new URL(`api/tables/${encodeURIComponent(this.table)}`, location.href);
    address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    const socket = (this.#socket = new WebSocket(address));
    socket.onopen = () => socket.send(JSON.stringify({ token: token(), invite: kept.get(`invite:${this.table}`) ?? "", screen: this.screen }));
    socket.onmessage = (event) => this.#read(JSON.parse(event.data));
    socket.onclose = () => {
      this.#hangUp();
      this.#wait = Math.min(LONGEST_WAIT, this.#wait * 1.5 + 200);
      if (this.#retry) this.#timer = setTimeout(() => this.#open(), this.#wait);
      this.on.change();
    };
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    this.online = false;
    this.#answers.forEach((resolve) => resolve(this.closed ? {} : LOST));
    this.#answers.clear();
  }

  #read(message) {
    if (message.state) this.#update(message.state);
    if (message.notice) this.on.notice(message.notice);
    if (message.closed) [this.closed, this.next, this.#retry] = [message.closed, message.next, message.retry];
    this.#answers.get(message.id)?.(message);
    this.#answers.delete(message.id);
    this.on.change();
  }

  #update({ board, feed, news = [], ...parts }) {
    const numbered = (entries, fresh) => entries.map((entry) => ({ ...entry, key: ++this.#told, fresh }));
    const entries = [...(feed ? numbered(feed, false) : this.state.feed), ...numbered(news, true)];
    this.state = { ...this.state, ...parts, board: board ? { ...this.state.board, ...board } : this.state.board, feed: entries.slice(-FEED_LENGTH) };
    if (!this.online) this.on.back(OFFLINE);
    this.online = true;
    this.closed = null;
    this.#wait = 0;
    if (news.length) this.on.news(news);
  }
}
