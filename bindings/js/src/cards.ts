import { asInteger, asList, asStyle, asText, type Style } from "./arguments.js";
import { bytes, c, getItems, getText, put, putText } from "./engine.js";
import { ChanError, wrongType } from "./errors.js";
import { DECK_SIZE, KINDS } from "./header.js";

/** A card in short form: its rank and v (vạn), w (văn) or s (sách), or c for chi chi. */
export type Card = `${2 | 3 | 4 | 5 | 6 | 7 | 8 | 9}${"v" | "w" | "s"}` | "c";
/** A card written in any way that chanfast reads, or its id. */
export type CardLike = string | number;
/** Text, or a list. */
export type CardsLike = string | ArrayLike<CardLike>;

/** The 25 kinds, by id. */
export let CARDS: readonly Card[];
const idsByName = new Map<unknown, number>();

/** @internal */
export function learnCards(): void {
  const ids = Array.from({ length: KINDS }, (_, id) => id);
  CARDS = Object.freeze(formatCards(ids).split(" ") as Card[]);
  for (const id of ids) idsByName.set(CARDS[id], id);
}

function parseIds(text: string): number[] {
  return getItems(
    1,
    (...out) => c.cards_parse(putText(text), ...out),
    (at) => bytes[at],
  );
}

/** @internal */
export function asCard(value: unknown): number {
  const known = idsByName.get(value);
  if (known !== undefined) return known;
  if (typeof value === "number") return asInteger(value, "a card's id", 0, KINDS - 1, "bad_card");
  if (typeof value !== "string") throw wrongType("a card", "a string or an id", value);
  const ids = parseIds(value);
  if (ids.length === 1) return ids[0];
  throw new ChanError("malformed", `the text is ${ids.length} cards, where one is needed`, {
    position: 0,
  });
}

function asCards(value: unknown, name: string): Uint8Array {
  if (typeof value === "string") return Uint8Array.from(parseIds(value));
  return Uint8Array.from(asList(value, name, DECK_SIZE, "wrong_size"), asCard);
}

/** @internal */
export function asDeck(value: unknown): Uint8Array | null {
  if (value == null) return null;
  const deck = asCards(value, "deck");
  if (deck.length === DECK_SIZE) return deck;
  throw new ChanError("wrong_size", `a deck has 100 cards, but this one has ${deck.length}`);
}

/** Any number of cards, in the order written. */
export function parseCards(text: string): Card[] {
  return parseIds(asText(text, "text")).map((id) => CARDS[id]);
}

export function formatCards(cards: CardsLike, style: Style = "short"): string {
  const ids = asCards(cards, "cards");
  const code = asStyle(style);
  return getText((...out) => c.cards_format(put(ids), BigInt(ids.length), code, ...out));
}

/**
 * Text stands as it is, so that it may have brackets.
 * @internal
 */
export const asCardText = (cards: unknown, name: string): string =>
  typeof cards === "string" ? cards : Array.from(asCards(cards, name), (id) => CARDS[id]).join(" ");

/** The cards of a set in which bit i stands for card i, as batches give them. */
export function cardsIn(set: number): Card[] {
  asInteger(set, "a set of cards", 0, 2 ** KINDS - 1);
  return CARDS.filter((_, id) => (set >> id) & 1);
}
