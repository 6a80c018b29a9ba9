// Words in the reader's language. Those of the game come from the library.

import { cardName } from "./cards.js";
import { catalogue } from "./catalogue.js";
import { language } from "./memory.js";
import { PHRASES } from "./phrases.js";

/** @typedef {keyof typeof PHRASES} Phrase */
/** @typedef {Record<string, string | number>} Parts */

/**
 * @param {string} phrase
 * @param {Parts} parts
 */
function fill(phrase, parts) {
  return phrase.replace(/\{(\w+)\}/g, (blank, name) => String(parts[name] ?? blank));
}

/**
 * One of the page's own phrases.
 * @param {Phrase} key
 * @param {Parts} parts
 */
export function say(key, parts = {}) {
  return fill(PHRASES[key][language() === "vi" ? 1 : 0], parts);
}

/** @param {string} text In which the library has named the cards in Vietnamese. */
function withCardNames(text) {
  return catalogue.cards.reduce((all, [card, name]) => all.replaceAll(name, cardName(card)), text);
}

/**
 * One of the library's phrases.
 * @param {string} key
 * @param {Parts} parts
 */
export function term(key, parts = {}) {
  return fill(withCardNames(catalogue.phrases[language()][key]), parts);
}

/**
 * What the server has had the library say, with the players' names filled in.
 * @param {Words} words
 * @param {State | null} state
 */
export function voice(words, state = null) {
  const names = state?.players.map((player) => [player.id, nameOf(player, state.you)]);
  return fill(withCardNames(words[language()]), Object.fromEntries(names ?? []));
}

/**
 * The word that is said at the table, in any language.
 * @param {string} kind
 */
export function cry(kind) {
  const word = catalogue.phrases.vi[`move_${kind}`];
  return word[0].toUpperCase() + word.slice(1);
}

/** @param {string} move */
export function readMove(move) {
  const [kind, card] = move.split(" ");
  return { kind: /** @type {MoveKind} */ (kind), card };
}

/**
 * @param {string} move
 * @param {Setting | null} setting Which names the cước of a call.
 */
export function moveName(move, setting) {
  const [kind, ...rest] = move.split(" ");
  /** @param {string} key */
  const name = (key) => setting?.cuoc.find((cuoc) => cuoc.key === key)?.name ?? cardName(key);
  return `${term(`move_${kind}`)} ${rest.map(name).join(", ")}`.trim();
}

/** @param {number} points */
export function signed(points) {
  return points > 0 ? `+${points}` : String(points).replace("-", "−");
}

/**
 * @param {Player} player
 * @param {string | null} you
 */
export function nameOf({ id, name }, you) {
  if (id === you) return say("you");
  return name || say(name === null ? "bot" : "guest", { number: id.slice(1) });
}

/** @param {State | null} state */
export function bySeat(state) {
  const seated = state?.players.filter(({ seat }) => seat !== null) ?? [];
  return seated.sort((a, b) => Number(a.seat) - Number(b.seat));
}

/** @param {State | null} state */
export function namesBySeat(state) {
  return bySeat(state).map((player) => nameOf(player, state?.you ?? null));
}

/** @param {Refusal} refusal */
export function explain({ code, message, why }) {
  const key = `error_${code}`;
  if (why) return say("refused", { why: voice(why) });
  return key in PHRASES ? say(/** @type {Phrase} */ (key)) : message;
}
