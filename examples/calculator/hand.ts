// The hand is text, and the engine says whether any text is good.
import { type Arrangement, type Card, ChanError, load } from "chanfast";

export const cf = await load().catch((error) => {
  document.getElementById("loading")?.remove();
  throw error;
});

export function attempt<T>(work: () => T): T | ChanError {
  try {
    return work();
  } catch (error) {
    if (error instanceof ChanError) return error;
    throw error;
  }
}

export function refusalOf(text: string): ChanError | null {
  const found = attempt(() => cf.arrange(text));
  return found instanceof ChanError ? found : null;
}

export const isGood = (text: string): boolean => refusalOf(text) === null;

export const nameOf = (...cards: Card[]): string => cf.formatCards(cards, "vi");

const byId = (a: Card, b: Card) => cf.CARDS.indexOf(a) - cf.CARDS.indexOf(b);

export function concealed({ chan, ca, baDau, que }: Arrangement): Card[] {
  return [...chan, ...chan, ...ca.flat(), ...baDau.flat(), ...que].sort(byId);
}

/** The last concealed card that a text names. */
export function lastCard(text: string): Card | null {
  const cards = attempt(() => cf.parseCards(text.replace(/\[.*?\]/g, " ")));
  return cards instanceof ChanError ? null : (cards.at(-1) ?? null);
}

function write(cards: Card[], melds: Card[][]): string {
  return [...cards.toSorted(byId), ...melds.map((meld) => `[${meld.join(" ")}]`)].join(" ");
}

export const withCard = (hand: Arrangement, card: Card): string =>
  write([...concealed(hand), card], hand.melds);

export const withMeld = (hand: Arrangement, meld: Card[]): string =>
  write(concealed(hand), [...hand.melds, meld.toSorted(byId)]);

export function withoutCard(hand: Arrangement, card: Card): string {
  const cards = concealed(hand);
  return write(cards.toSpliced(cards.indexOf(card), 1), hand.melds);
}

export const withoutMeld = (hand: Arrangement, index: number): string =>
  write(concealed(hand), hand.melds.toSpliced(index, 1));
