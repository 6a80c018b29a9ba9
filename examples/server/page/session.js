// This browser's place at one match: what it has been told, and what it can ask for.

import { Link } from "./link.js";
import { recall, remember } from "./memory.js";
import { Review } from "./review.js";
import { explain, say, term, voice } from "./words.js";

const PING_MS = 10_000;

/**
 * @typedef {object} Screen
 * @property {() => void} draw
 * @property {(text: string) => void} notify Shows a line, which a screen reader speaks at once.
 * @property {(text: string) => void} speak For a screen reader alone.
 */
/** @typedef {{move: string, prompt: number, why: string}} Doubt About a move that would cost. */

export class Session {
  /** @type {Setting | null} */
  setting = null;
  /** @type {State | null} */
  state = null;
  /** @type {(TableEvent & {words: Words})[]} All of this round's. */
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
  #reading = false;
  #shut = "";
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

  /** The sheet that belongs over the table now. */
  get cover() {
    const view = this.state?.view;
    return this.state?.ending ? "result" : view?.phase === "call" && view.legal[0] ? "call" : null;
  }

  /** Whether it is there, and has not been put aside for a look at the table. */
  get isCovered() {
    return this.cover !== null && this.#shut !== `${this.state?.round} ${this.cover}`;
  }

  reopen() {
    this.#shut = "";
  }

  get showsHints() {
    return this.hints.length > 0 && this.legal.length > 0 && !this.cover && !this.review;
  }

  /** How to close each thing that is open over the table, from the lowest up. */
  get layers() {
    /** @type {[boolean, () => void][]} */
    const all = [
      [this.isCovered, () => (this.#shut = `${this.state?.round} ${this.cover}`)],
      [this.showsHints, () => (this.hints = [])],
      [this.review !== null, () => (this.review = null)],
    ];
    return all.filter(([isOpen]) => isOpen).map(([, close]) => close);
  }

  /** What has befallen the player in this round, and each fault that they know of. */
  get notes() {
    const { state } = this;
    if (!state) return [];
    const faults = this.events.filter(({ type }) => type === "fault").map(({ words }) => words);
    const all = [...state.words.made_for_you, ...faults, ...state.words.warnings];
    const lines = all.map((words) => voice(words, state));
    return state.lost_win ? [...lines, term("your_lost_win")] : lines;
  }

  get legal() {
    return this.#answered || !this.online ? [] : (this.state?.view?.legal ?? []);
  }

  get secondsLeft() {
    if (!this.online || (this.state?.seconds ?? null) === null) return null;
    return Math.max(0, Math.ceil((this.#deadline - performance.now()) / 1000));
  }

  /**
   * @param {string} move
   * @returns {Doubt | null}
   */
  doubtAbout(move) {
    const { state, setting } = this;
    if (!state?.view || state.view.prompt === null || !setting) return null;
    const { legal, prompt } = state.view;
    const [warning] = state.words.warnings;
    let why = "";
    if (move === "call") {
      const { minimum, below_minimum_fine: fine } = setting.rules;
      const plain = setting.cuoc.find(({ key }) => key === "xuong")?.points[0] ?? 0;
      if (plain < minimum) why = term("win_too_small", { minimum, fine });
    } else if (!legal.includes("win")) {
      const isFined = move === "win" && setting.rules.faults === "penalize";
      if (isFined) why = term("win_false", { fine: setting.rules.fine });
    } else if (move === "win") {
      if (warning) why = voice(warning, state);
    } else if (legal.includes(move) && !warning) {
      why = term("win_skipped");
    }
    return why ? { move, prompt, why } : null;
  }

  /** @param {string} move */
  async play(move, prompt = this.state?.view?.prompt ?? null) {
    if (prompt === null || this.#sending) return;
    this.raised = null;
    this.#sending = true;
    const reply = await this.#ask("move", { move, prompt });
    this.#sending = false;
    // The answer to a claim brings no new view until the hold is over.
    if (reply && this.state?.view?.prompt === prompt) this.#answered = true;
    this.#screen.draw();
  }

  async askForHints() {
    const reply = await this.#ask("hint");
    if (reply && reply.prompt === this.state?.view?.prompt) this.hints = reply.moves;
  }

  /**
   * One person alone with bots is off the clock while they read.
   * @param {boolean} hasDialog
   */
  setReading(hasDialog) {
    const isReading = (hasDialog || this.review !== null) && this.online && Boolean(this.me);
    if (isReading !== this.#reading) this.#link.ask(isReading ? "pause" : "resume");
    this.#reading = isReading;
  }

  /**
   * The token is kept before it is sent, so a lost reply or a second tab leads to the same seat.
   * @param {string} name
   */
  async sit(name) {
    const random = [...crypto.getRandomValues(new Uint32Array(6))];
    const fresh = random.map((word) => word.toString(16).padStart(8, "0")).join("");
    const token = recall(`token.${this.id}`) ?? fresh;
    remember(`token.${this.id}`, token);
    remember("last", this.id);
    await this.#ask("sit", { name, token });
  }

  leave() {
    return this.#ask("leave");
  }

  ready() {
    return this.#ask("ready");
  }

  /**
   * @param {number} round
   * @param {"record" | "review" | "mistakes"} file
   */
  address(round, file) {
    return `matches/${this.id}/${round}/${file}.json`;
  }

  /** @param {number} round */
  async openReview(round) {
    /** @param {"review" | "mistakes"} file */
    const get = async (file) =>
      (await fetch(`${this.address(round, file)}?${this.state?.you ?? ""}`)).json();
    try {
      const review = new Review(await get("review"));
      this.review = review;
      this.#screen.draw();
      review.mistakes = (await get("mistakes")).mistakes;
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
    const made = state.words.made_for_you.slice(known?.made_for_you.length ?? 0).at(-1);
    // After a reload, only the latest event is news.
    const heard = !this.state ? -1 : state.round === this.state.round ? this.events.length : 0;
    this.state = state;
    // The table ends a pause whenever a connection comes or goes.
    const people = state.players.filter(({ name }) => name !== null);
    if (this.#reading && state.seconds !== null && people.length === 1) this.#link.ask("pause");
    if (now) this.startAtOnce = false;
    const news = state.events.map((event, i) => ({ ...event, words: state.words.events[i] }));
    this.events = news[0]?.number === 0 ? news : [...this.events, ...news];
    this.#deadline = performance.now() + 1000 * (state.seconds ?? 0);
    for (const { type, words } of this.events.slice(heard)) {
      this.#screen[type === "fault" && !state.ending ? "notify" : "speak"](voice(words, state));
    }
    if (state.lost_win && !known?.lost_win) this.#screen.notify(term("your_lost_win"));
    else if (made) this.#screen.notify(voice(made, state));
    if (now?.prompt !== before?.prompt || now?.legal.length !== before?.legal.length) {
      this.#answered = false;
      this.hints = [];
      this.raised = null;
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
