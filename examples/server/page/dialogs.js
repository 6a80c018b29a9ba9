// The dialogs: players and settings, how to play, the round's notes, and "are you sure?".

import { face, group } from "./cards.js";
import { catalogue } from "./catalogue.js";
import { reminder } from "./dock.js";
import { button, h } from "./dom.js";
import { isOn } from "./memory.js";
import { invitation, roster, rulesInForce, seatControls } from "./people.js";
import { cry, moveName, say, term, voice } from "./words.js";

/** @typedef {import("./session.js").Session} Session */

/** @type {[string, Card[], string][]} Each with its key in the catalogue. */
const GROUPS = [
  ["chắn", ["5v", "5v"], "term_chan"],
  ["cạ", ["8w", "8s"], "term_ca"],
  ["ba đầu", ["3v", "3w", "3s"], "term_ba_dau"],
  ["què", ["c"], "term_que"],
];
const SUITS = { "4v": "term_suit_v", "4w": "term_suit_w", "4s": "term_suit_s", c: "term_chi_chi" };
const MOVES = ["eat", "draw", "pass", "chiu", "return", "win", "call"];
const TERMS = {
  Cái: "term_cai",
  Nọc: "term_stock",
  Cửa: "term_door",
  Chiếu: "term_mat",
  "Ù đè": "term_claim_order",
  Cước: "term_cuoc",
  Dịch: "term_dich",
  Gà: "term_ga",
  "Gà góp": "term_pot",
  Nhái: "term_nhai",
  Thông: "cuoc_thong",
  Lỗi: "term_fault",
  Báo: "term_bao",
};

/**
 * @param {Session | null} session Whose clock stays in sight.
 * @param {string} title
 * @param {import("./dom.js").Child[]} body
 */
function framed(session, title, body) {
  const close = button("icon", "close", "✕", { "aria-label": say("close") });
  const head = h("header", {}, h("h2", { id: "dialog-title" }, title), reminder(session), close);
  return [head, h("div.body", { "data-key": title, tabindex: 0 }, body)];
}

/** @param {Session} session */
export function menu(session) {
  const finished = (session.state?.round ?? 0) + (session.state?.ending ? 1 : 0);
  const rounds = Array.from({ length: finished }, (_, round) => {
    const label = { value: round, "aria-label": say("round", { number: round + 1 }) };
    return button("quiet", "review", `${round + 1}`, label);
  });
  /** @param {import("./memory.js").Switch} name */
  const setting = (name) => {
    const box = { type: "checkbox", value: name, checked: isOn(name), "data-change": "switch" };
    return h("label.check", {}, h("input", box), say(name));
  };
  return framed(session, say("menu"), [
    rulesInForce(session),
    roster(session),
    h("div", {}, seatControls(session)),
    invitation(),
    h("div", {}, setting("confirm"), setting("shortcuts")),
    finished > 0 && h("div.rounds", {}, h("h3", {}, say("past_rounds")), rounds),
  ]);
}

/** @param {Session} session */
export function notes(session) {
  const lines = session.notes.map((line) => h("li", {}, line));
  return framed(session, say("notes"), [h("ul.reasons", {}, lines)]);
}

/**
 * It stays open when the table moves on, so that no answer lands on what is under it.
 * @param {Session} session
 * @param {import("./session.js").Doubt} doubt
 */
export function question(session, { move, prompt, why }) {
  const isOpen = session.state?.view?.prompt === prompt;
  const anyway = say("anyway", { move: moveName(move, null) });
  const answers = [
    button("quiet", "insist", anyway, { value: move, "data-prompt": prompt, disabled: !isOpen }),
    button("primary", "close", say("go_back")),
  ];
  const body = [h("p", {}, why), h("div.answers", {}, answers)];
  return framed(session, say("sure"), [...body, !isOpen && h("p.note", {}, say("moved_on"))]);
}

/** @param {[import("./dom.js").Child, string][]} entries */
function glossary(entries) {
  const rows = entries.flatMap(([word, means]) => [
    h("dt", { lang: "vi" }, word),
    h("dd", {}, means),
  ]);
  return h("dl", {}, rows);
}

/** @param {Session | null} session */
export function help(session) {
  const examples = GROUPS.map(([kind, cards, key]) => {
    const faces = cards.map((card) => face(card));
    return h("div", {}, group(kind, faces), h("p.note", {}, term(key)));
  });
  const { cuoc } = session?.setting ?? catalogue;
  return framed(session, say("help"), [
    h("p", {}, term("term_goal")),
    h("div.examples", {}, examples),
    glossary(MOVES.map((kind) => [cry(kind), term(`term_${kind}`)])),
    h("p", {}, say("help_dim")),
    h("h3", {}, say("help_cards")),
    glossary(Object.entries(SUITS).map(([card, key]) => [face(card), term(key)])),
    h("p", {}, term("term_red")),
    h("h3", {}, say("help_terms")),
    glossary(Object.entries(TERMS).map(([word, key]) => [word, term(key)])),
    h("h3", {}, "Cước"),
    glossary(cuoc.map(({ name, means }) => [name, voice(means)])),
    h("p.note", {}, say("help_keys")),
  ]);
}
