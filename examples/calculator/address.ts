// All that has been entered, as the page's address has it.
import type { Card, Source } from "chanfast";
import { cf, isGood } from "./hand.js";
import type { Language } from "./words.js";

export const FLAGS = ["thong", "diaU", "phaThien"] as const;

export interface Entry {
  /** As it was typed, even if it is refused. */
  typed: string;
  /** The last text that was good. */
  text: string;
  /** The winning card, if one was picked. */
  chosen: Card | null;
  /** Otherwise it is the one that was added last. */
  last: Card | null;
}

export type Options = { source: Source; rules: string } & Record<(typeof FLAGS)[number], boolean>;

export function writeAddress(entry: Entry, options: Options, lang: Language): void {
  const { typed, text, chosen, last } = entry;
  const { source, rules } = options;
  const address = new URLSearchParams({ hand: text, source, rules });
  if (typed !== text) address.set("typed", typed);
  if (chosen !== null) address.set("card", chosen);
  if (last !== null) address.set("last", last);
  for (const flag of FLAGS) if (options[flag]) address.set(flag, "1");
  address.set("lang", lang);
  history.replaceState(null, "", `#${address}`);
}

export function readAddress(): [Entry, Options, Language | undefined] {
  const address = new URLSearchParams(location.hash.slice(1));
  const among = <T>(name: string, known: readonly T[]) =>
    known.find((each) => each === address.get(name));
  const hand = address.get("hand") ?? "";
  const typed = address.get("typed") ?? hand;
  const text = [typed, hand].find(isGood) ?? "";
  const [chosen, last] = ["card", "last"].map((name) => among(name, cf.CARDS) ?? null);
  const [thong, diaU, phaThien] = FLAGS.map((flag) => among(flag, ["", "1", "true"]) !== undefined);
  const source = among("source", cf.SOURCES) ?? "own_draw";
  const rules = among("rules", cf.Rules.presets) ?? "standard";
  return [
    { typed, text, chosen, last },
    { source, rules, thong, diaU, phaThien },
    among("lang", ["en", "vi"] as const),
  ];
}
