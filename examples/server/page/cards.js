// Cards, drawn with the library's faces.

import { catalogue } from "./catalogue.js";
import { h } from "./dom.js";
import { language } from "./memory.js";

/** @param {Card} card */
const idOf = (card) => catalogue.cards.findIndex(([each]) => each === card);

/**
 * In English the rank is a numeral, as on the card: "9 vạn" for "cửu vạn".
 * @param {Card} card
 */
export function cardName(card) {
  const name = catalogue.cards[idOf(card)]?.[1] ?? card;
  return language() === "en" && /^\d/.test(card) ? name.replace(/^\S+/, card[0]) : name;
}

/**
 * A face, or the back for null. Styles set its width, and may cut it short.
 * @param {Card | null} card
 * @param {import("./dom.js").Attributes} more
 */
export function face(card, more = {}) {
  const label = card ? { role: "img", "aria-label": cardName(card) } : {};
  const use = h("use", { href: `#card-${card ? idOf(card) : "back"}` });
  const picture = h("svg", { viewBox: "0 0 60 240", "aria-hidden": "true" }, use);
  return h("span.card", { ...label, ...more }, picture);
}

/**
 * Cards that belong together, with a word under them.
 * @param {string} kind
 * @param {Element[]} cards
 */
export function group(kind, cards) {
  const word = h("small", { "aria-hidden": "true" }, kind);
  return h("div.group", { role: "group", "aria-label": kind }, h("div", {}, cards), word);
}

/**
 * A hand to look at, beside its mat.
 * @param {Group[]} groups
 * @param {Card[][]} mat
 * @param {string} matWord
 * @param {Card | null} ringed The last copy of it is singled out.
 */
export function laidOpen(groups, mat, matWord, ringed = null) {
  const hand = groups.map(({ kind, cards }) => ({ kind, faces: cards.map((card) => face(card)) }));
  const place = ringed ? groups.flatMap(({ cards }) => cards).lastIndexOf(ringed) : -1;
  hand.flatMap(({ faces }) => faces)[place]?.classList.add("ringed");
  const melds = mat.map((meld) =>
    group(
      matWord,
      meld.map((card) => face(card)),
    ),
  );
  for (const meld of melds) meld.classList.add("laid");
  return h(
    "div.hand",
    {},
    hand.map(({ kind, faces }) => group(kind, faces)),
    melds,
  );
}
