import { asFlag, asInteger, asJson, asOptions, asSeed, asText, type Seed } from "./arguments.js";
import { asDeck, CARDS, type Card, type CardsLike } from "./cards.js";
import {
  bytes,
  c,
  call,
  get,
  getItems,
  getJson,
  getNumber,
  getText,
  int32At,
  NULL,
  put,
  putSeed,
  putText,
  reserve,
  scope,
  temporary,
} from "./engine.js";
import { wrongType } from "./errors.js";
import type { Result, RoundRecord, SeatView, TableEvent, View } from "./formats.js";
import { type Hand, handAt } from "./hand.js";
import { disposedError, Handle, type Kind } from "./handles.js";
import { LAYOUT, MOVE, NONE, SOURCE } from "./header.js";
import { asRules, Rules, type RulesLike, rulesAt } from "./rules.js";
import type { Occasion, Source } from "./score.js";

export interface TableOptions {
  rules?: RulesLike;
  /** For tests and simulations. With no seed and no deck, the platform's secure source shuffles. */
  seed?: Seed | null;
  /** 100 cards, top card first. */
  deck?: CardsLike | null;
  dealer?: number;
  /** The seat that won the round before. */
  thong?: number | null;
}

export interface ClaimedWin {
  hand: Hand;
  card: Card | null;
  occasion: Required<Occasion>;
}

/** @internal */
export const TABLE: Kind = {
  name: "table",
  save: (pointer) => getText((...out) => c.table_save(pointer, ...out)),
  load: (json) => getNumber((...out) => c.table_load(putText(json), ...out)),
  free: (pointer) => c.table_free(pointer),
};

/**
 * Where a table's round is: behind its own handle, in a match, or, once disposed of, nowhere.
 * @internal
 */
export class Place {
  constructor(public round: Pick<Handle, "pointer" | "dispose"> | null) {}
}

/** @internal */
export const tableIn = (place: Place): Table => new Table(place as never);

/** @internal */
export let tableAt: (table: unknown) => number;

/** @internal */
export const asSeat = (seat: unknown): number => asInteger(seat, "seat");

const asViewer = (seat: unknown) => (seat === null ? NONE : asSeat(seat));

function temporaryRules(table: Table): number {
  return temporary(
    getNumber((...out) => c.table_rules(tableAt(table), ...out)),
    c.rules_free,
  );
}

const plainMoves: string[] = [];

/** @internal */
export function moveAt(at: number, table: Table): string {
  const format = (rules: number) => getText((...out) => c.move_format(at, rules, ...out));
  const code = int32At(at + LAYOUT.move.code);
  if (code === MOVE.call) return format(temporaryRules(table));
  plainMoves[code] ??= format(NULL);
  return plainMoves[code];
}

/**
 * The referee of one round. Moves are text, such as "draw" or "eat 3s". Only views and events are
 * for players: all else may show hidden cards, or who was asked for a claim.
 */
export class Table {
  readonly #place: Place;

  static {
    tableAt = (table) => {
      if (typeof table !== "object" || table === null || !(#place in table)) {
        throw wrongType("table", "a Table", table);
      }
      if (table.#place.round === null) throw disposedError("table");
      return table.#place.round.pointer;
    };
  }

  constructor(options: TableOptions = {}) {
    if (options instanceof Place) {
      this.#place = options;
      return;
    }
    const given = asOptions(options, ["rules", "seed", "deck", "dealer", "thong"]);
    const [rules, seed, deck] = [asRules(given.rules), asSeed(given.seed), asDeck(given.deck)];
    const dealer = asInteger(given.dealer ?? 0, "dealer");
    const thong = given.thong == null ? NONE : asInteger(given.thong, "thong");
    const deal = () =>
      getNumber((...out) =>
        c.table_new(rulesAt(rules), putSeed(seed), put(deck), dealer, thong, ...out),
      );
    this.#place = new Place(new Handle(TABLE, deal));
  }

  /** Replays a record, or its JSON. */
  static fromRecord(record: RoundRecord | string): Table {
    const json = asJson(record, "a record");
    return tableIn(new Place(new Handle(TABLE, () => TABLE.load(json))));
  }

  get rules(): Rules {
    return new Rules(getJson((...out) => c.rules_save(temporaryRules(this), ...out)));
  }

  /** Every seat that owes a move, in claim order. */
  get pending(): number[] {
    return getItems(4, (...out) => c.table_pending(tableAt(this), ...out), int32At);
  }

  /** The first pending seat, or null once the round is over. */
  get toAct(): number | null {
    return this.pending[0] ?? null;
  }

  /** How many cards have lain open. A live server holds each for the same least time. */
  get holds(): number {
    return getNumber((...out) => c.table_holds(tableAt(this), ...out));
  }

  get result(): Result | null {
    return getJson((...out) => c.table_result(tableAt(this), ...out));
  }

  /** What `score` takes to score the claimant's hand again, if the round ended with one. */
  get claimedWin(): ClaimedWin | null {
    if (this.result?.seat == null) return null;
    return scope(() => {
      const handOut = reserve(LAYOUT.hand.size);
      const read = (at: number): ClaimedWin => ({
        hand: handAt(handOut),
        card: CARDS[bytes[at + LAYOUT.occasion.card]] ?? null,
        occasion: {
          source: Object.keys(SOURCE)[bytes[at + LAYOUT.occasion.source]] as Source,
          thong: bytes[at + LAYOUT.occasion.thong] === 1,
          diaU: bytes[at + LAYOUT.occasion.dia_u] === 1,
          phaThien: bytes[at + LAYOUT.occasion.pha_thien] === 1,
        },
      });
      const { size } = LAYOUT.occasion;
      return get(size, (...out) => c.table_claimed_win(tableAt(this), handOut, ...out), read);
    });
  }

  /** The keys in which the result that its record carried differs from its own. */
  get discrepancies(): string[] {
    return getJson((...out) => c.table_discrepancies(tableAt(this), ...out));
  }

  hand(seat: number): Hand {
    const { size } = LAYOUT.hand;
    return get(size, (...out) => c.table_hand(tableAt(this), asSeat(seat), ...out), handAt);
  }

  /**
   * Empty unless the seat is pending. Of the many calls that a winner may make, it lists one: the
   * call of every cước that the hand has, or an empty one if calls are blind.
   */
  legalMoves(seat: number): string[] {
    return getItems(
      LAYOUT.move.size,
      (...out) => c.table_legal_moves(tableAt(this), asSeat(seat), ...out),
      (at) => moveAt(at, this),
    );
  }

  /** The move of a pending seat whose time ran out. Its call is right, so never show it a player. */
  defaultMove(seat: number): string {
    return get(
      LAYOUT.move.size,
      (...out) => c.table_default_move(tableAt(this), asSeat(seat), ...out),
      (at) => moveAt(at, this),
    );
  }

  /** The number that the seat's next move should quote. */
  prompt(seat: number): number {
    return getNumber((...out) => c.table_prompt(tableAt(this), asSeat(seat), ...out));
  }

  /** Makes a move, or throws and changes nothing. With a prompt, a late move is refused. */
  play(seat: number, move: string, prompt: number = this.prompt(seat)): void {
    const text = asText(move, "a move");
    const most = Number.MAX_SAFE_INTEGER;
    const quoted = BigInt(asInteger(prompt, "prompt", -most, most));
    call((error) => c.table_answer(tableAt(this), asSeat(seat), putText(text), quoted, error));
  }

  /** Records a fault that only a referee can see. */
  report(seat: number, fault: "trai_vi" | "sai_cua"): void {
    const key = asText(fault, "a fault");
    call((error) => c.table_report(tableAt(this), asSeat(seat), putText(key), error));
  }

  /**
   * All that a seat may know. Null is a spectator.
   * With `served`, it is what the seat may be shown when only that many holds are over.
   */
  view(seat: number, served?: number): SeatView;
  view(seat: number | null, served?: number): View;
  view(seat: number | null, served?: number): View {
    if (served === undefined) {
      return getJson((...out) => c.table_view(tableAt(this), asViewer(seat), ...out));
    }
    const holds = BigInt(asInteger(served, "served", 0, Number.MAX_SAFE_INTEGER));
    return getJson((...out) => c.table_paced_view(tableAt(this), asViewer(seat), holds, ...out));
  }

  /** What a seat, or a spectator, has seen, from its event number `since` on. */
  events(seat: number | null, since = 0): TableEvent[] {
    const first = BigInt(asInteger(since, "since", 0, Number.MAX_SAFE_INTEGER));
    return getJson((...out) => c.table_events(tableAt(this), asViewer(seat), first, ...out));
  }

  /** Replaces the server's own keys in the record with those of an object, or of its JSON. */
  setData(data: object | string): void {
    const json = asJson(data, "the data");
    call((error) => c.table_set_data(tableAt(this), putText(json), error));
  }

  /** The round so far, with its result if that is asked for and there is one. */
  record(options?: { result?: boolean }): RoundRecord {
    return JSON.parse(this.recordJson(options));
  }

  /** The record as text, in which the server's own numbers keep all their digits. */
  recordJson(options: { result?: boolean } = {}): string {
    const withResult = asFlag(asOptions(options, ["result"]).result, "result");
    const save = withResult ? c.table_save_with_result : c.table_save;
    return getText((...out) => save(tableAt(this), ...out));
  }

  /** A table that plays on by itself, and belongs to no match. */
  copy(): Table {
    const copy = () => getNumber((...out) => c.table_copy(tableAt(this), ...out));
    return tableIn(new Place(new Handle(TABLE, copy)));
  }

  /** Frees the table now, which is never needed. Any later use of it throws. */
  dispose(): void {
    this.#place.round?.dispose();
    this.#place.round = null;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
