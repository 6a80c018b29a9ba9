// The player's own end of the table: what is asked of them, their hand, and the buttons.

import { cardName, face, group } from "./cards.js";
import { button, h } from "./dom.js";
import { isOn, language } from "./memory.js";
import { bySeat, cry, moveName, namesBySeat, readMove, say, signed, term, voice } from "./words.js";

/** @typedef {import("./session.js").Session} Session */

/** How many cards fit across an upright phone. */
const ROW = 11;
/** @type {Partial<Record<MoveKind, string>>} */
const KEYS = { eat: "a", draw: "b", pass: "d", chiu: "c", win: "u", skip: "s" };

/**
 * @param {Session} session
 * @param {View} view
 */
export function dock(session, view) {
  const own = session.state?.hand;
  const status = h(
    "div.status",
    { "data-asked": session.legal.length > 0 },
    h("p", {}, headline(session, view)),
    clock(session),
  );
  const reopen = session.cover && button("primary", "reopen", say(`reopen_${session.cover}`));
  const instead = reopen && h("div.onlooker", {}, reopen);
  if (!own) return h("div.dock", { "data-key": "watching" }, status, instead || onlooker(session));
  const cards = hand(session, view, own.groups);
  return h("div.dock", {}, status, outlook(session, own), cards, instead || actions(session, view));
}

/**
 * For whatever hides the dock.
 * @param {Session | null} session
 */
export function reminder(session) {
  const isTimed = session !== null && session.secondsLeft !== null;
  const asked = Boolean(session?.legal.length) && say("your_turn");
  return h("span.reminder", {}, asked, isTimed && clock(session));
}

/** @param {Session} session */
export function clock({ secondsLeft: count }) {
  if (count === null) return h("span.clock", { "data-idle": true });
  const label = { role: "timer", "aria-label": say("seconds_left", { count }) };
  const inMinutes = `${Math.floor(count / 60)}:${String(count % 60).padStart(2, "0")}`;
  return h(
    "span.clock",
    { ...label, "data-late": count <= 5 },
    count > 60 ? inMinutes : `${count}`,
  );
}

/**
 * @param {Session} session
 * @param {View} view
 */
export function headline(session, view) {
  const { legal, state } = session;
  const names = namesBySeat(state);
  const card = cardName(view.open?.card ?? "");
  if (!session.online) return say("error_offline");
  if (legal.includes("win")) return say(state?.words.warnings.length ? "ask_bad_win" : "ask_win");
  if (legal.includes("chiu")) return say("ask_chiu", { card });
  if (legal.length && session.raised !== null) {
    const cards = session.state?.hand?.groups.flatMap(({ cards }) => cards) ?? [];
    return say("ask_again", { card: cardName(cards[session.raised]) });
  }
  if (legal.length && view.phase === "discard") return say("ask_discard");
  if (legal.length === 1) return say("ask_only", { move: term(`move_${readMove(legal[0]).kind}`) });
  if (legal.length) return say(legal.includes("pass") ? "ask_pass" : "ask_draw", { card });
  if (view.phase === "call") return say("calling", { who: names[view.turn ?? 0] });
  const last = session.events.findLast((event) => event.type !== "pot");
  // A bot is too quick for its turn to be worth announcing.
  const { turn } = view;
  const isPerson = turn !== null && turn !== view.seat && bySeat(state)[turn].name !== null;
  if (isPerson && !session.state?.held) return say("turn_of", { who: names[turn] });
  return last ? voice(last.words, state).split("\n")[0] : "";
}

/** @param {Session} session */
function onlooker(session) {
  if (session.me?.stays) return h("div.onlooker", {}, h("p", {}, say("you_join")));
  return h("div.onlooker", {}, h("p", {}, say("watching")), button("primary", "menu", say("sit")));
}

/**
 * @param {Session} session
 * @param {NonNullable<State["hand"]>} own
 */
function outlook(session, { distance, waits = [] }) {
  if (!session.setting?.hints) return h("div.outlook");
  const told = waits.length
    ? [h("span", {}, say("waits")), ...waits.map((card) => face(card))]
    : [h("span", {}, distance ? say("distance", { count: distance }) : "")];
  const ask = button("quiet", "hint", say("hint"), { "aria-keyshortcuts": "h" });
  return h("div.outlook", {}, h("p", {}, told), ask);
}

/**
 * Every card can be tapped, so that the table can say why one may not be played.
 * @param {Session} session
 * @param {View} view
 * @param {Group[]} groups
 */
function hand(session, view, groups) {
  const { legal } = session;
  const verb = view.phase === "open" ? "eat" : "discard";
  let count = 0;
  /** @param {Card} card */
  const tappable = (card) => {
    const [move, place] = [`${verb} ${card}`, count++];
    const fits = legal.includes(move);
    const isDim = legal.length > 0 && verb === "discard" && !fits;
    return button("in-hand", "card", face(card), {
      value: move,
      tabindex: place === 0 ? 0 : -1,
      "data-index": place,
      "data-legal": fits && verb,
      "data-dim": isDim,
      "data-raised": session.raised === place,
      // The first tap only raises it.
      "data-repeats": fits && isOn("confirm") && session.raised !== place,
      "data-advised": fits && session.hints[0]?.move === move,
      "aria-description": fits && term(`move_${verb}`),
    });
  };
  const drawn = groups.map(({ kind, cards }) => group(kind, cards.map(tappable)));
  const label = { role: "toolbar", tabindex: -1, "aria-label": say("your_hand") };
  return h("div.hand", { ...label, "data-one-row": count <= ROW }, drawn);
}

/**
 * Each button keeps its place. Skip takes that of ăn, which no double tap can land on.
 * @param {Session} session
 * @param {View} view
 */
function actions(session, view) {
  const { legal } = session;
  const eats = legal.filter((move) => move.startsWith("eat"));
  const first = legal.includes("skip") ? ["skip"] : eats.length ? eats : [anyEat(view)];
  /** @param {string} move */
  const action = (move) => {
    const { kind, card } = readMove(move);
    const fits = legal.includes(move);
    const gloss = language() === "en" && kind !== "chiu" && h("small", {}, term(`move_${kind}`));
    const label = [h("span", {}, h("b", { lang: "vi" }, cry(kind)), gloss)];
    if (fits && card) label.push(face(card));
    return button("action", "move", label, {
      value: move,
      "data-kind": kind,
      "data-legal": fits,
      "data-advised": fits && session.hints[0]?.move === move,
      "aria-disabled": !fits && "true",
      "aria-keyshortcuts": KEYS[kind],
    });
  };
  const others = ["draw", "pass", "chiu", "win"].map(action);
  const label = { role: "group", "aria-label": say("moves") };
  return h("div.actions", label, h("div.eats", {}, first.map(action)), others);
}

/**
 * With no eat to offer, the button tries the likeliest, and the table explains its refusal.
 * @param {View} view
 */
function anyEat({ open, hand, cai }) {
  const card = open?.card ?? cai;
  const alike = hand?.filter((own) => own[0] === card[0]) ?? [];
  return `eat ${alike.includes(card) ? card : (alike[0] ?? card)}`;
}

/** @param {Session} session */
export function hints({ hints: ranked }) {
  const rows = ranked.map((hint) => {
    const { card } = readMove(hint.move);
    const name = h("b", {}, moveName(hint.move, null));
    const words = h("span", {}, name, h("small", {}, hintFigures(hint)));
    return button("advice", "move", [card && face(card, { "aria-hidden": "true" }), words], {
      value: hint.move,
    });
  });
  const close = button("icon", "close", "✕", { "aria-label": say("close") });
  return h("div.hints", { role: "group", "aria-label": say("hint") }, h("div", {}, rows), close);
}

/** @param {Hint} hint */
export function hintFigures({ value, win_chance, distance, live }) {
  const figures = [
    say("hint_chance", { percent: Math.round(win_chance * 100) }),
    say("hint_value", { points: signed(Math.round(value * 10) / 10) }),
    distance && say("hint_live", { count: live }),
  ];
  return figures.filter(Boolean).join(" · ");
}
