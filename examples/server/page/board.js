// What everyone can see: each seat with its mat and door, the stock, the open card and the pot.

import { face } from "./cards.js";
import { h } from "./dom.js";
import { cry, say, signed } from "./words.js";

/** @typedef {{name: string, total?: number, away?: boolean}} Sitter */

/** Play goes round to the right, from the reader's own seat. */
const PLACES = [
  ["near", "far"],
  ["near", "right", "left"],
  ["near", "right", "far", "left"],
];

/**
 * @param {View} view
 * @param {TableEvent[]} events
 * @param {Sitter[]} sitters By seat.
 * @param {number} near The seat to put nearest.
 */
export function board(view, events, sitters, near) {
  const places = PLACES[view.seats - 2];
  /** @param {number} seat */
  const placeOf = (seat) => places[(seat - near + view.seats) % view.seats];
  const last = events.findLast((event) => "card" in event);
  const seats = sitters.map((sitter, seat) => {
    const said = last?.seat === seat && h("b.cry", { "data-key": last.number }, cry(last.type));
    return h(
      "section.seat",
      {
        "data-place": placeOf(seat),
        "data-turn": view.turn === seat,
        "data-out": view.bao.includes(seat),
        "aria-label": sitter.name,
      },
      plate(view, seat, sitter, said),
      door(view, seat),
      mat(view.mats[seat]),
    );
  });
  return h("div.board", { "data-seats": view.seats }, centre(view, events, placeOf), seats);
}

/**
 * @param {View} view
 * @param {number} seat
 * @param {Sitter} sitter
 * @param {Element | false} said The last move, if it was this seat's.
 */
function plate(view, seat, { name, total, away }, said) {
  const count = say("concealed", { count: view.concealed[seat] });
  const marks = [
    view.dealer === seat && h("i", {}, say("dealer")),
    view.thong === seat && h("i", {}, "thông"),
    view.bao.includes(seat) && h("i.warning", {}, "báo"),
    away && h("i.warning", {}, say("away")),
  ];
  return h(
    "div.plate",
    {},
    h("bdi.name", { title: name }, name),
    h("span.count", { role: "img", "aria-label": count, title: count }, `${view.concealed[seat]}`),
    total !== undefined && points(total),
    h("span.marks", {}, marks, said),
  );
}

/** @param {number} total */
export function points(total) {
  return h("span.points", { "data-sign": Math.sign(total), title: say("points") }, signed(total));
}

/**
 * @param {View} view
 * @param {number} seat
 */
function door(view, seat) {
  const cards = view.doors[seat].map((card) => face(card, { "data-key": card }));
  if (view.open?.door === seat) cards.at(-1)?.classList.add("ringed");
  return h("div.door", { role: "group", "aria-label": say("door") }, cards);
}

/** @param {Card[][]} melds */
function mat(melds) {
  const laid = melds.map((meld) =>
    h(
      "span.meld",
      {},
      meld.map((card) => face(card)),
    ),
  );
  return h("div.mat", { role: "group", "aria-label": say("mat") }, laid);
}

/**
 * @param {View} view
 * @param {TableEvent[]} events
 * @param {(seat: number) => string} placeOf
 */
function centre(view, events, placeOf) {
  const backs = Array.from({ length: Math.ceil(view.stock / 5) }, () => face(null));
  const stock = h("div.stock", {}, h("div.dish", {}, backs), tally(say("stock"), view.stock));
  const pot = view.pot > 0 && h("div.pot", {}, tally(say("pot"), view.pot));
  return h("div.centre", {}, stock, openCard(view, events, placeOf), pot);
}

/**
 * @param {string} word
 * @param {number} count
 */
function tally(word, count) {
  return h("p.tally", {}, `${word} `, h("b", {}, `${count}`));
}

/**
 * The open card, large. Before there is one it is the cái, and after a win the winning card.
 * @param {View} view
 * @param {TableEvent[]} events
 * @param {(seat: number) => string} placeOf
 */
function openCard(view, events, placeOf) {
  const moves = events.filter((event) => "card" in event);
  const laid = moves.findLast(({ type }) => ["draw", "discard", "return"].includes(type));
  const card = view.open?.card ?? moves.find(({ type }) => type === "win")?.card;
  const label = { role: "group", "aria-label": say(laid ? "open_card" : "dealer") };
  if (!laid) return h("div.open", label, face(view.cai), h("small", {}, say("dealer")));
  const from = laid.type === "draw" ? "stock" : placeOf(laid.seat);
  const shown = card && face(card, { "data-key": laid.number, "data-from": from });
  return h("div.open", label, shown || null);
}
