// This browser's place at one match: what it has been told, and what it can ask for.

import { Link } from "./link.js";
import { recall, remember } from "./memory.js";
import { explain, nameOf, say, tell } from "./words.js";

const PING_MS = 10_000;

/**
 * @typedef {object} Screen
 * @property {() => void} draw
 * @property {(text: string) => void} notify Shows a line, which a screen reader speaks at once.
 * @property {(text: string) => void} speak For a screen reader alone.
 */
/** @typedef {{round: number, players: Named[], steps: Step[], at: number, seat: string}} Review */

export class Session {
  /** @type {Setting | null} */
  setting = null;
  /** @type {State | null} */
  state = null;
  /** @type {TableEvent[]} All of this round's. */
  events = [];
  /** @type {Hint[]} */
  hints = [];
  /** @type {number | null} The place in the hand of a card that waits for its second tap. */
  raised = null;
  /** @type {Review | null} */
  review = null;
  online = false;
  /** Whether to deal on entering, and wait for no friends. */
  startAtOnce = false;
  #sending = false;
  #answered = false;
  #deadline = 0;
  #screen;
  #link;
  #pinging;

  /**
   * @param {string} id
   * @param {Screen} screen
   */
  constructor(id, screen) {
    this.id = id;
    this.#screen = screen;
    this.#link = new Link({
      opened: () => this.#enter(recall(`token.${id}`)),
      told: (state) => this.#take(state),
      lost: () => {
        this.online = false;
        screen.draw();
      },
    });
    this.#pinging = setInterval(() => this.#link.ask("ping"), PING_MS);
  }

  close() {
    clearInterval(this.#pinging);
    this.#link.close();
  }

  get me() {
    return this.state?.players.find(({ id }) => id === this.state?.you);
  }

  /** This round's players, by seat. */
  get seated() {
    const seated = this.state?.players.filter(({ seat }) => seat !== null) ?? [];
    return seated.sort((a, b) => Number(a.seat) - Number(b.seat));
  }

  get names() {
    return this.seated.map((player) => nameOf(player, this.state?.you ?? null));
  }

  get legal() {
    return this.#answered || !this.online ? [] : (this.state?.view?.legal ?? []);
  }

  get secondsLeft() {
    if (!this.online || (this.state?.seconds ?? null) === null) return null;
    return Math.max(0, Math.ceil((this.#deadline - performance.now()) / 1000));
  }

  /** @param {string} move */
  async play(move) {
    const view = this.state?.view;
    if (!view || view.prompt === null || this.#sending) return;
    // Such a table would take a false win, and fine a slip of the thumb.
    const isFalse = move === "win" && !view.legal.includes(move) && !this.state?.held;
    if (isFalse && this.setting?.rules.faults === "penalize") {
      return this.#screen.notify(say("refused", { why: say("no_win") }));
    }
    this.raised = null;
    this.#sending = true;
    const reply = await this.#ask("move", { move, prompt: view.prompt });
    this.#sending = false;
    // The answer to a claim brings no new view until the hold is over.
    if (reply && this.state?.view?.prompt === view.prompt) this.#answered = true;
    this.#screen.draw();
  }

  async askForHints() {
    const reply = await this.#ask("hint");
    if (reply && reply.prompt === this.state?.view?.prompt) this.hints = reply.moves;
    this.#screen.draw();
  }

  /** @param {string} name */
  async sit(name) {
    const reply = await this.#ask("sit", { name });
    if (reply?.token) remember(`token.${this.id}`, reply.token);
    if (reply) remember("last", this.id);
  }

  leave() {
    return this.#ask("leave");
  }

  ready() {
    return this.#ask("ready");
  }

  /**
   * @param {number} round
   * @param {"record" | "review"} file
   */
  address(round, file) {
    return `matches/${this.id}/${round}/${file}.json`;
  }

  /** @param {number} round */
  async openReview(round) {
    try {
      const told = await (await fetch(this.address(round, "review"))).json();
      this.review = { ...told, round, at: 0, seat: "" };
    } catch {
      this.#screen.notify(say("error_no_review"));
    }
    this.#screen.draw();
  }

  /**
   * The reply, or null once its refusal has been explained.
   * @template {keyof Replies} T
   * @param {T} type
   * @param {object} fields
   */
  async #ask(type, fields = {}) {
    const reply = await this.#link.ask(type, fields);
    if (reply.type !== "error") return /** @type {Replies[T]} */ (reply);
    this.#screen.notify(explain(/** @type {Refusal} */ (reply)));
    return null;
  }

  /** @param {string | null} token */
  async #enter(token) {
    const reply = await this.#link.ask("enter", { match: this.id, token });
    if (reply.type === "entered") {
      this.setting = reply;
      this.online = true;
      if (this.startAtOnce && !(await this.ready())) this.startAtOnce = false;
    } else if (reply.code === "bad_token") {
      await this.#enter(null);
    } else if (reply.code !== "offline") {
      this.#screen.notify(explain(reply));
      if (reply.code === "no_match") location.replace("#");
      else this.#link.reopen();
    }
  }

  /** @param {State} state */
  #take(state) {
    const [before, now] = [this.state?.view, state.view];
    const known = state.round === this.state?.round ? this.state : null;
    const made = state.made_for_you.slice(known?.made_for_you.length ?? 0).at(-1);
    // After a reload, only the latest event is news.
    const heard = !this.state ? -1 : state.round === this.state.round ? this.events.length : 0;
    this.state = state;
    if (now) this.startAtOnce = false;
    this.events = state.events[0]?.number === 0 ? state.events : [...this.events, ...state.events];
    this.#deadline = performance.now() + 1000 * (state.seconds ?? 0);
    for (const event of this.events.slice(heard)) {
      const isFault = event.type === "fault" && !state.ending;
      this.#screen[isFault ? "notify" : "speak"](tell(event, this.names));
    }
    if (state.lost_win && !known?.lost_win) this.#screen.notify(say("lost_win"));
    else if (made) this.#screen.notify(say(made.why === "late" ? "too_late" : "was_away"));
    if (now?.prompt !== before?.prompt || now?.legal.length !== before?.legal.length) {
      this.#answered = false;
      this.hints = [];
      this.raised = null;
      if (now?.legal.length) this.review = null;
    }
    this.#screen.draw();
  }
}

/**
 * Makes a match, and keeps its host's token.
 * @param {object} options
 * @returns {Promise<string | Refusal>} Its id.
 */
export function host(options) {
  return new Promise((resolve) => {
    const ask = async () => {
      const reply = await link.ask("host", options);
      link.close();
      if (reply.type === "error") return resolve(reply);
      remember(`token.${reply.match}`, reply.token);
      remember("last", reply.match);
      resolve(reply.match);
    };
    const link = new Link({ opened: ask, lost: ask });
  });
}
