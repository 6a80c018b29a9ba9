// All that `load` gives.
import { c, textAt } from "./engine.js";
import { CUOC as CUOC_CODES, SOURCE, STATUS } from "./header.js";
import type { Source } from "./score.js";

export * as batch from "./batch.js";
export { advise, Bot } from "./bots.js";
export { CARDS, cardsIn, formatCards, parseCards } from "./cards.js";
export { ChanError } from "./errors.js";
export { arrange, Hand } from "./hand.js";
export { Match } from "./match.js";
export { explain, phrases } from "./phrases.js";
export { Room } from "./room.js";
export { faults, Rules } from "./rules.js";
export { score, scoreCall } from "./score.js";
export { Table } from "./table.js";

function byCode(codes: Record<string, number>): readonly string[] {
  return Object.freeze(Object.keys(codes).filter((key) => codes[key] >= 0));
}

/** The keys of the sources, by code. */
export const SOURCES = byCode(SOURCE) as readonly Source[];
/** The keys of the built-in cước, by code. */
export const CUOC = byCode(CUOC_CODES);
/** "ok", and then the codes of the errors at bad input, by number. */
export const STATUSES = byCode(STATUS);

/** The release, such as "1.2.3". */
export const version = (): string => textAt(c.version());
