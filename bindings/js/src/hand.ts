import { asInteger, asList, asOptions, asStyle, type Style } from "./arguments.js";
import { asCardText, CARDS, type Card, type CardsLike, cardsIn } from "./cards.js";
import {
  bytes,
  c,
  check,
  errorAt,
  get,
  getItems,
  getNumber,
  getText,
  int32At,
  put,
  putText,
  reserve,
  scope,
} from "./engine.js";
import { ChanError, wrongType } from "./errors.js";
import { DECK_SIZE, KINDS, LAYOUT, MELD, NO_DISTANCE } from "./header.js";
import { asRules, type RulesLike, rulesAt } from "./rules.js";

/** A `Hand`, or its text. */
export type HandLike = Hand | string;

/** Concealed cards. Each of `chan` stands for a pair, so four alike are there twice. */
export interface Groups {
  chan: Card[];
  ca: Card[][];
  baDau: Card[][];
  que: Card[];
}

export interface Arrangement extends Groups {
  melds: Card[][];
  /** How many cards there are, laid ones included. */
  size: number;
}

/** A concealed card, and how the other 19 stand without it. */
export interface Discard {
  card: Card;
  /** Null if the hand can never win. */
  distance: number | null;
  /** The cards that would lower the distance and may still turn up. */
  improving: Card[];
  /** How many copies of them have not been seen. */
  live: number;
}

export interface DiscardOptions {
  /** The cards that are known to be outside the hand, or 25 counts of them. */
  seen?: CardsLike | null;
  rules?: RulesLike;
}

const SUITS = 3;
const COPIES = DECK_SIZE / KINDS;
const MOST_MELDS = LAYOUT.hand.size - LAYOUT.hand.melds;

function byRank(set: number): Card[][] {
  const ranks = [];
  for (let rank = 2 ** SUITS - 1; rank <= set * 2 ** SUITS; rank *= 2 ** SUITS) {
    if (set & rank) ranks.push(cardsIn(set & rank));
  }
  return ranks;
}

function groupsAt(at: number): Groups {
  const { chan, second_chan, ca, ba_dau, que } = LAYOUT.groups;
  const twice = cardsIn(int32At(at + second_chan));
  return {
    chan: cardsIn(int32At(at + chan)).flatMap((card) =>
      twice.includes(card) ? [card, card] : card,
    ),
    ca: byRank(int32At(at + ca)),
    baDau: byRank(int32At(at + ba_dau)),
    que: cardsIn(int32At(at + que)),
  };
}

const asDistance = (distance: number) => (distance === NO_DISTANCE ? null : distance);

function discardAt(at: number): Discard {
  const { card, distance, improving, live } = LAYOUT.discard;
  return {
    card: CARDS[int32At(at + card)],
    distance: asDistance(int32At(at + distance)),
    improving: cardsIn(int32At(at + improving)),
    live: int32At(at + live),
  };
}

function asHandText(cards: unknown, melds: unknown): string {
  const laid = asList(melds, "melds", MOST_MELDS, "wrong_size");
  const texts = laid.map((meld) => ` [${asCardText(meld, "a meld")}]`);
  return asCardText(cards, "cards") + texts.join("");
}

function asSeen(seen: unknown): string {
  if (typeof seen === "string") return seen;
  const items = asList(seen, "seen", DECK_SIZE, "wrong_size");
  // As ids, 25 numbers that are this small would have a fifth copy.
  const isCount = (item: unknown) => typeof item === "number" && item <= COPIES;
  if (items.length !== KINDS || !items.every(isCount)) return asCardText(items, "seen");
  const counts = items.map((count) => asInteger(count, "a count", 0, COPIES, "bad_count"));
  return counts.map((count, id) => `${CARDS[id]} `.repeat(count)).join("");
}

function cardsOfMeld(code: number): Card[] {
  const id = code % MELD.chan;
  if (code - id !== MELD.ca) return Array(code - id === MELD.chiu ? 4 : 2).fill(CARDS[id]);
  const first = id - (id % SUITS);
  return CARDS.slice(first, first + SUITS).filter((card) => card !== CARDS[id]);
}

const countsOf = (hand: Uint8Array) => [...hand.subarray(0, KINDS)];
const codesOf = (hand: Uint8Array) => [...hand.subarray(LAYOUT.hand.melds)].filter(Boolean);
const cardsOf = (hand: Uint8Array): Card[] =>
  countsOf(hand).flatMap((count, id) => Array(count).fill(CARDS[id]));
const sizeOf = (hand: Uint8Array) =>
  cardsOf(hand).length + codesOf(hand).flatMap(cardsOfMeld).length;
const structAt = (at: number) => bytes.slice(at, at + LAYOUT.hand.size);

/** A chanfast_hand on its way to the constructor. */
class Checked {
  constructor(readonly struct: Uint8Array) {}
}

/** @internal */
export const handAt = (at: number): Hand => new Hand(new Checked(structAt(at)) as never);

let structOf: (value: unknown) => Uint8Array;

/** @internal */
export function putHand(hand: unknown): number {
  if (typeof hand !== "string") return put(structOf(hand));
  const at = reserve(LAYOUT.hand.size);
  check(c.hand_parse(putText(hand), at, errorAt));
  return at;
}

/** 19 or 20 cards, laid ones included. It never changes. */
export class Hand {
  readonly #struct: Uint8Array;

  static {
    structOf = (value) => {
      if (typeof value === "object" && value !== null && #struct in value) return value.#struct;
      throw wrongType("a hand", "a string or a Hand", value);
    };
  }

  /**
   * Text, with melds in brackets: `"22336v 33456s 45779w [5v 5v] [8w 8s]"`. Or the lists of a view:
   * `new Hand(view.hand, view.mats[view.seat])`.
   */
  constructor(cards: Hand | CardsLike, melds: readonly CardsLike[] = []) {
    if (cards instanceof Checked) {
      this.#struct = cards.struct;
      return;
    }
    const text = asHandText(cards instanceof Hand ? cards.format() : cards, melds);
    this.#struct = scope(() => structAt(putHand(text)));
  }

  /** From 25 counts of the concealed cards, and the codes of the melds, which 0 may pad. */
  static fromCounts(counts: ArrayLike<number>, melds: ArrayLike<number> = []): Hand {
    const copies = asList(counts, "counts", KINDS, "wrong_size");
    if (copies.length < KINDS) {
      throw new ChanError("wrong_size", `counts must have ${KINDS} items, not ${copies.length}`);
    }
    const laid = asList(melds, "melds", KINDS, "too_large").filter((code) => code !== 0);
    const codes = asList(laid, "melds", MOST_MELDS, "wrong_size");
    const struct = Uint8Array.from([
      ...copies.map((count) => asInteger(count, "a count", 0, 255, "bad_count")),
      ...codes.map((code) => asInteger(code, "a meld's code", 0, 255, "bad_meld")),
      ...Array(MOST_MELDS - codes.length).fill(0),
    ]);
    // Text checks the hand, and puts its melds in order.
    return new Hand(new Hand(new Checked(struct) as never).format());
  }

  /** 19 or 20. */
  get size(): number {
    return sizeOf(this.#struct);
  }

  /** The concealed cards, in id order. */
  get cards(): Card[] {
    return cardsOf(this.#struct);
  }

  get melds(): Card[][] {
    return this.meldCodes.map(cardsOfMeld);
  }

  /** The concealed copies of each card, as a batch takes them. */
  get counts(): number[] {
    return countsOf(this.#struct);
  }

  /** The melds, as a batch takes them. */
  get meldCodes(): number[] {
    return codesOf(this.#struct);
  }

  decompose(): Groups {
    return get(LAYOUT.groups.size, (...out) => c.hand_decompose(putHand(this), ...out), groupsAt);
  }

  /** Whether 20 cards win. */
  isWin(): boolean {
    return getNumber((...out) => c.hand_is_win(putHand(this), ...out)) === 1;
  }

  /** The cards that 19 cards win on. */
  waits(rules?: RulesLike): Card[] {
    const under = asRules(rules);
    return cardsIn(getNumber((...out) => c.hand_waits(putHand(this), rulesAt(under), ...out)));
  }

  /** The fewest cards lacking from a win, or null where too many cạ are laid. */
  distance(): number | null {
    return asDistance(getNumber((...out) => c.hand_distance(putHand(this), ...out)));
  }

  /** The cards that would lower the distance: added to 19 cards, or swapped for one of 20. */
  improving(): Card[] {
    return cardsIn(getNumber((...out) => c.hand_improving(putHand(this), ...out)));
  }

  /** A discard for each concealed kind of 20 cards, by shortest distance and then most live cards. */
  discards(options: DiscardOptions = {}): Discard[] {
    const { seen, rules } = asOptions(options, ["seen", "rules"]);
    const [text, under] = [asSeen(seen ?? ""), asRules(rules)];
    return getItems(
      LAYOUT.discard.size,
      (...out) => c.hand_discards(putHand(this), putText(text), rulesAt(under), ...out),
      discardAt,
    );
  }

  format(style: Style = "short"): string {
    const code = asStyle(style);
    return getText((...out) => c.hand_format(putHand(this), code, ...out));
  }

  toString(): string {
    return this.format();
  }

  toJSON(): string {
    return this.format();
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `Hand("${this}")`;
  }
}

/** Sorts up to 20 cards, given as for a `Hand`, into their groups. So it can show part of a hand. */
export function arrange(cards: CardsLike, melds: readonly CardsLike[] = []): Arrangement {
  const text = asHandText(cards, melds);
  return scope(() => {
    const handOut = reserve(LAYOUT.hand.size);
    const groups = get(
      LAYOUT.groups.size,
      (...out) => c.hand_arrange(putText(text), handOut, ...out),
      groupsAt,
    );
    const part = structAt(handOut);
    return { ...groups, melds: codesOf(part).map(cardsOfMeld), size: sizeOf(part) };
  });
}
