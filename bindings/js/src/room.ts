import { asCode, asFlag, asInteger, asJson, asList, asOptions, asText } from "./arguments.js";
import type { BotKind } from "./bots.js";
import {
  c,
  call,
  get,
  getJson,
  getNumber,
  getText,
  NULL,
  putText,
  reserve,
  view,
} from "./engine.js";
import { wrongType } from "./errors.js";
import type { RoomState, SavedRoom, Transfer, Update } from "./formats.js";
import { Handle, type Kind } from "./handles.js";
import { BOT, NONE } from "./header.js";
import { asPlayer, inRoom, type Match, matchAt, putPlayers } from "./match.js";

/** Times are in seconds. */
export interface RoomOptions {
  now?: number;
  turn?: number;
  hold?: number;
  /** From a player's last connection until they are away. */
  grace?: number;
  /** From then until their seat is freed. */
  vacate?: number;
  /** The names that a bot plays for. */
  bots?: readonly string[];
  bot?: BotKind;
  /** Plays the turns of late and absent players, in the place of default moves. */
  standIn?: BotKind | null;
  /** The first round waits until a player is ready. */
  gather?: boolean;
}

const USUAL_TIMES = { now: 0, turn: 30, hold: 3, grace: 15, vacate: 300 };
const MOST_BOTS = 100;

function load(json: string, now: number | null = null): number {
  return getNumber((...out) => {
    const at = reserve(8);
    view.setFloat64(at, now ?? 0, true);
    return c.room_load(putText(json), now === null ? NULL : at, ...out);
  });
}

const ROOM: Kind = {
  name: "room",
  save: (pointer) => getText((...out) => c.room_save(pointer, ...out)),
  load,
  free: (pointer) => c.room_free(pointer),
};

function asSeconds(value: unknown, name = "now"): number {
  if (typeof value !== "number") throw wrongType(name, "a number", value);
  return value;
}

const asViewer = (value: unknown) => (value === null ? null : asPlayer(value));
const putViewer = (name: string | null) => (name === null ? NULL : putText(name));

function newRoom(match: Match, options: RoomOptions): Handle {
  const times = Object.keys(USUAL_TIMES) as (keyof typeof USUAL_TIMES)[];
  const given = asOptions(options, [...times, "bots", "bot", "standIn", "gather"]);
  const [now, turn, hold, grace, vacate] = times.map((key) =>
    asSeconds(given[key] ?? USUAL_TIMES[key], key),
  );
  const bots = asList(given.bots ?? [], "bots", MOST_BOTS, "too_large").map(asPlayer);
  const others = [
    asCode(given.bot ?? "planner", "bot", BOT),
    given.standIn == null ? NONE : asCode(given.standIn, "standIn", BOT),
    asFlag(given.gather, "gather"),
  ] as const;
  return new Handle(ROOM, () =>
    getNumber((...out) => {
      const start = [matchAt(match), now, turn, hold, grace, vacate] as const;
      return c.room_new(...start, putPlayers(bots), bots.length, ...others, ...out);
    }),
  );
}

type PlayerCall = (room: number, player: number, now: number, error: number) => number;

/** A live table around a match. It has no clock: each call takes the time, in seconds. */
export class Room {
  /** For the server alone, since it may be ahead of what players see. */
  readonly match: Match;
  readonly #handle: Handle;
  readonly #mayDeal: (change: () => void) => void;

  constructor(match: Match, options: RoomOptions = {}) {
    const isLoaded = match instanceof Handle;
    this.#handle = isLoaded ? match : newRoom(match, options);
    [this.match, this.#mayDeal] = inRoom(isLoaded ? null : match, () =>
      getNumber((...out) => c.room_match(this.#handle.pointer, ...out)),
    );
  }

  /** Resumes a room after a restart. With no time, it is just as it was saved. */
  static fromRecord(record: SavedRoom | string, now: number | null = null): Room {
    const [json, time] = [asJson(record, "a saved room"), now === null ? null : asSeconds(now)];
    return new Room(new Handle(ROOM, () => load(json, time)) as never);
  }

  /** A connection has come. Null is a spectator. */
  enter(player: string | null, now: number): Update {
    return this.#tell(c.room_enter, asViewer(player), now);
  }

  exit(player: string | null, now: number): Update {
    return this.#tell(c.room_exit, asViewer(player), now);
  }

  /** Gives a player a bot's seat from the next round on, unless they have one. */
  sit(player: string, now: number): Update {
    return this.#tell(c.room_sit, asPlayer(player), now);
  }

  /** Gives a player's seat to a bot from the next round on. */
  leave(player: string, now: number): Update {
    return this.#tell(c.room_leave, asPlayer(player), now);
  }

  /** A player asks for the next deal. */
  ready(player: string, now: number): Update {
    return this.#tell(c.room_ready, asPlayer(player), now);
  }

  /** Stops every clock, if this player is alone with bots. */
  pause(player: string, now: number): Update {
    return this.#tell(c.room_pause, asPlayer(player), now);
  }

  resume(player: string, now: number): Update {
    return this.#tell(c.room_resume, asPlayer(player), now);
  }

  play(player: string, move: string, prompt: number, now: number): Update {
    const [text, quoted] = [asText(move, "move"), BigInt(asInteger(prompt, "prompt"))];
    const play: PlayerCall = (room, name, ...rest) =>
      c.room_play(room, name, putText(text), quoted, ...rest);
    return this.#tell(play, asPlayer(player), now);
  }

  /** Does all that is due: ends a hold, moves for a seat, or deals. */
  tick(now: number): Update {
    const time = asSeconds(now);
    return this.#change((error) => c.room_tick(this.#handle.pointer, time, error));
  }

  /** Ends the match and refunds the pot. A round that is not over is void. */
  close(now: number): Update {
    const time = asSeconds(now);
    return this.#change((error) => c.room_close(this.#handle.pointer, time, error));
  }

  /** When to call `tick` next. */
  get wakeAt(): number | null {
    const read = (at: number) => view.getFloat64(at, true);
    const time = get(8, (...out) => c.room_wake_at(this.#handle.pointer, ...out), read);
    return Number.isFinite(time) ? time : null;
  }

  /** Whether a round has been dealt, and its players have yet to see it end. */
  get inPlay(): boolean {
    return getNumber((...out) => c.room_in_play(this.#handle.pointer, ...out)) !== 0;
  }

  /** This round's transfers that may be paid so far. */
  get transfers(): Transfer[] {
    return getJson((...out) => c.room_transfers(this.#handle.pointer, ...out));
  }

  /** All that a player may know, with the round's events from number `since` on. */
  state(player: string | null, since = 0): RoomState {
    return JSON.parse(this.stateJson(player, since));
  }

  stateJson(player: string | null, since = 0): string {
    const [name, first] = [asViewer(player), BigInt(asInteger(since, "since"))];
    return getText((...out) => c.room_state(this.#handle.pointer, putViewer(name), first, ...out));
  }

  record(): SavedRoom {
    return JSON.parse(this.recordJson());
  }

  recordJson(): string {
    return ROOM.save(this.#handle.pointer);
  }

  #tell(method: PlayerCall, name: string | null, now: number): Update {
    const time = asSeconds(now);
    return this.#change((error) => method(this.#handle.pointer, putViewer(name), time, error));
  }

  #change(run: (error: number) => number): Update {
    this.#mayDeal(() => call(run));
    return getJson((...out) => c.room_update(this.#handle.pointer, ...out));
  }
}
