import { asInteger, asJson, asList, asOptions, asSeed, asText } from "./arguments.js";
import { asDeck } from "./cards.js";
import {
  c,
  call,
  getItems,
  getJson,
  getNumber,
  getText,
  int64At,
  NULL,
  put,
  putSeed,
  putText,
  reserve,
  scope,
  temporary,
  view,
} from "./engine.js";
import { ChanError, wrongType } from "./errors.js";
import type { SavedMatch, Transfer } from "./formats.js";
import { disposedError, Handle, type Kind } from "./handles.js";
import { asRules, type Rules, rulesAt } from "./rules.js";
import { Place, TABLE, type Table, type TableOptions, tableIn } from "./table.js";

export interface MatchOptions extends Pick<TableOptions, "rules" | "seed" | "deck"> {
  /** Two to four names, whose number takes the place of the rules' seats. */
  players?: readonly string[] | null;
}

interface Standing {
  players: string[];
  next_players: string[];
  balances: Record<string, number>;
  pot: number;
  closed: boolean;
  due: Record<string, number>;
}

const MATCH: Kind = {
  name: "match",
  save: (pointer) => getText((...out) => c.match_save(pointer, ...out)),
  load: (json) => getNumber((...out) => c.match_load(putText(json), ...out)),
  free: (pointer) => c.match_free(pointer),
};

/** The engine says why it takes fewer. */
const MOST_PLAYERS = 64;

/** @internal */
export function asPlayer(value: unknown): string {
  const name = asText(value, "a player");
  // UTF-8 would turn it into another name.
  if (/\p{Surrogate}/u.test(name)) {
    throw new ChanError("bad_argument", "a player's name has half of a surrogate pair");
  }
  return name;
}

/** @internal */
export function putPlayers(names: string[]): number {
  const pointers = names.map(putText);
  const at = reserve(4 * names.length);
  for (const [i, pointer] of pointers.entries()) view.setUint32(at + 4 * i, pointer, true);
  return at;
}

function newMatch(options: MatchOptions): Handle {
  const given = asOptions(options, ["rules", "seed", "deck", "players"]);
  const [rules, seed, deck] = [asRules(given.rules), asSeed(given.seed), asDeck(given.deck)];
  const names =
    given.players == null
      ? null
      : asList(given.players, "players", MOST_PLAYERS, "bad_argument").map(asPlayer);
  return new Handle(MATCH, () =>
    getNumber((...out) => {
      const deal = [rulesAt(rules), putSeed(seed), put(deck)] as const;
      if (names === null) return c.match_new(...deal, ...out);
      return c.match_new_with_players(...deal, putPlayers(names), names.length, ...out);
    }),
  );
}

type Home = Pick<Handle, "pointer" | "dispose">;

/** @internal */
export let matchAt: (match: unknown) => number;

/**
 * From now on a match, or else a new one, is found through its room, so that the two are parked
 * as one. `open` makes a pointer to it. Also gives what must wrap a change that may deal a round.
 * @internal
 */
export let inRoom: (
  match: Match | null,
  open: () => number,
) => [Match, (change: () => void) => void];

class InRoom implements Home {
  constructor(private open: (() => number) | null) {}

  get pointer(): number {
    if (this.open === null) throw disposedError(MATCH.name);
    return temporary(this.open(), MATCH.free);
  }

  dispose(): void {
    this.open = null;
  }
}

const roundOf = (match: Home) => getNumber((...out) => c.match_table(match.pointer, ...out));

/** Round after round, with the dealer, thông, the players and their ledger. */
export class Match {
  #handle: Home;
  /** The current round, once it has been asked for. */
  #current: { table: Table; place: Place } | null = null;

  /** Deals the first round. */
  constructor(options: MatchOptions = {}) {
    const isOpen = options instanceof Handle || options instanceof InRoom;
    this.#handle = isOpen ? options : newMatch(options);
  }

  static {
    matchAt = (match) => {
      if (!(match instanceof Match)) throw wrongType("match", "a Match", match);
      return match.#handle.pointer;
    };
    inRoom = (given, open) => {
      const match = given ?? new Match(new InRoom(null) as never);
      match.#handle.dispose();
      match.#handle = new InRoom(open);
      return [match, (change) => match.#change(change)];
    };
  }

  /** Resumes a saved match, or its JSON. */
  static fromRecord(record: SavedMatch | string): Match {
    const json = asJson(record, "a saved match");
    return new Match(new Handle(MATCH, () => MATCH.load(json)) as never);
  }

  /** The current round, to play on. It stays with that round when the match moves on. */
  get table(): Table {
    if (this.#current?.place.round) return this.#current.table;
    const open = () => roundOf(this.#handle);
    const place = new Place({
      // The match may have been parked and loaded again since the last call.
      get pointer() {
        return temporary(open(), TABLE.free);
      },
      dispose() {},
    });
    TABLE.free(open()); // It throws if the match has been disposed of.
    this.#current = { table: tableIn(place), place };
    return this.#current.table;
  }

  get rules(): Rules {
    return this.table.rules;
  }

  /** The number of the current round, from 0. */
  get round(): number {
    return getNumber((...out) => c.match_round(this.#handle.pointer, ...out));
  }

  /** The balances of this round's players, by seat. */
  get totals(): number[] {
    return getItems(8, (...out) => c.match_totals(this.#handle.pointer, ...out), int64At);
  }

  /** The names by seat, in this round. */
  get players(): string[] {
    return this.#standing().players;
  }

  get nextPlayers(): string[] {
    return this.#standing().next_players;
  }

  /** Every movement of points in this round so far. */
  get transfers(): Transfer[] {
    return getJson((...out) => c.match_transfers(this.#handle.pointer, ...out));
  }

  /** Each player's points, leavers' too. With the pot they always sum to 0. */
  get balances(): Record<string, number> {
    return this.#standing().balances;
  }

  get pot(): number {
    return this.#standing().pot;
  }

  /** It counts from the next round on. */
  join(player: string): void {
    const name = asPlayer(player);
    call((error) => c.match_join(this.#handle.pointer, putText(name), error));
  }

  /** It counts from the next round on. */
  leave(player: string): void {
    const name = asPlayer(player);
    call((error) => c.match_leave(this.#handle.pointer, putText(name), error));
  }

  /** A `leave` and a `join` in one step. */
  replace(leaver: string, newcomer: string): void {
    const [going, coming] = [asPlayer(leaver), asPlayer(newcomer)];
    call((error) => c.match_replace(this.#handle.pointer, putText(going), putText(coming), error));
  }

  /** What a newcomer would pay into the pot, besides the ante, if the next round were dealt now. */
  buyIn(replacing: string | null = null): number {
    const name = replacing === null ? null : asPlayer(replacing);
    return getNumber((...out) =>
      c.match_buy_in(this.#handle.pointer, name === null ? NULL : putText(name), ...out),
    );
  }

  /**
   * What each player would gain or owe if the match were closed now. The amounts sum to 0, so the
   * stake is a whole number, of your money's smallest unit.
   */
  due(stake: number): Record<string, number> {
    const points = Object.entries(this.#standing().due);
    const largest = Math.max(1, ...points.map(([, each]) => Math.abs(each)));
    const whole = asInteger(stake, "stake", 0, Math.floor(Number.MAX_SAFE_INTEGER / largest));
    // Adding 0 turns -0 into 0.
    return Object.fromEntries(points.map(([player, each]) => [player, each * whole + 0]));
  }

  /** Ends the match and refunds the pot. A round that is not over is void. */
  close(): void {
    call((error) => c.match_close(this.#handle.pointer, error));
  }

  get closed(): boolean {
    return this.#standing().closed;
  }

  /** Deals the next round once this one is over, with new rules from then on if they are given. */
  nextRound(options: Pick<TableOptions, "rules" | "deck"> = {}): Table {
    const given = asOptions(options, ["rules", "deck"]);
    const [rules, deck] = [asRules(given.rules), asDeck(given.deck)];
    this.#change(() =>
      call((error) =>
        rules === null
          ? c.match_next_round(this.#handle.pointer, put(deck), error)
          : c.match_next_round_under(this.#handle.pointer, rules.pointer, put(deck), error),
      ),
    );
    return this.table;
  }

  /** The match with its current round. It does not keep earlier rounds. */
  record(): SavedMatch {
    return JSON.parse(this.recordJson());
  }

  /** The record as text, in which the server's own numbers keep all their digits. */
  recordJson(): string {
    return scope(() => MATCH.save(this.#handle.pointer));
  }

  /** Frees the match now, which is never needed. Using it then throws, but its tables live on. */
  dispose(): void {
    this.#change(() => this.#handle.dispose(), true);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #standing(): Standing {
    return getJson((...out) => c.match_standing(this.#handle.pointer, ...out));
  }

  /** If `change` deals a round or `ends` the match, the current table keeps the round that it had. */
  #change(change: () => void, ends = false): void {
    const place = this.#current?.place;
    if (!place?.round) {
      change();
      return;
    }
    const before = this.round;
    let round = roundOf(this.#handle);
    try {
      change();
      if (!ends && this.round === before) return;
      place.round = new Handle(TABLE, () => round);
      round = NULL;
      this.#current = null;
    } finally {
      TABLE.free(round);
    }
  }
}
