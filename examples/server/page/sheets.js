// A sheet that covers the table, and the one that tells how a round ended.

import { points } from "./board.js";
import { laidOpen } from "./cards.js";
import { clock } from "./dock.js";
import { button, h } from "./dom.js";
import { download, seatControls, standing } from "./people.js";
import { bySeat, namesBySeat, say, signed, term, voice } from "./words.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("./dom.js").Child} Child */

/**
 * Its title takes the focus as it appears.
 * @param {string} key
 * @param {string} title
 * @param {Child[]} body
 * @param {Child[]} foot
 */
export function sheet(key, title, body, foot) {
  const heading = h("h2", { id: "sheet-title", tabindex: -1, "data-focus": key }, title);
  const parts = [heading, h("div.body", { tabindex: 0 }, body), h("div.foot", {}, foot)];
  const label = { "aria-labelledby": "sheet-title", "data-sheet": key };
  return h("div.veil", { "data-key": key }, h("section.sheet", label, parts));
}

/**
 * @param {Session} session
 * @param {State} state
 * @param {Ending} ending
 */
export function resultSheet(session, state, ending) {
  const [title] = voice(ending.words, state).split("\n");
  return sheet("result", title, resultBody(state, ending, session.setting), [
    button("quiet", "review", say("review"), { value: state.round }),
    download(session, state.round),
    clock(session),
    nextStep(session),
  ]);
}

/**
 * The payments come first, so that the smallest phone shows them.
 * @param {State} state
 * @param {Ending} ending
 * @param {Setting | null} setting
 */
export function resultBody(state, ending, setting) {
  const { mats = [], result } = state.view ?? {};
  const winner = result?.seat ?? null;
  /** @param {number} seat */
  const handOf = (seat) =>
    laidOpen(ending.hands[seat], mats[seat], say("mat"), seat === winner ? ending.card : null);
  const others = namesBySeat(state).flatMap((name, seat) =>
    seat === winner ? [] : [h("h3", {}, name), handOf(seat)],
  );
  const [, ...reasons] = [ending.words, ...ending.faults, ...state.words.made_for_you].flatMap(
    (words) => voice(words, state).split("\n"),
  );
  const worth = result?.score && sum(result.score, ending.parts, setting);
  const lines = reasons.map((line) => h("li", {}, line));
  const paid = h("div", {}, payments(state, ending.transfers), h("ul.reasons", {}, lines));
  return [
    h("div.sums", {}, paid, worth),
    winner !== null && handOf(winner),
    h("details", {}, h("summary", {}, say("all_hands")), others),
  ];
}

/** @param {Session} session */
function nextStep(session) {
  const { me } = session;
  if (!me?.stays) return seatControls(session);
  if (me.ready) return h("button.primary", { type: "button", disabled: true }, say("waiting"));
  return button("primary", "ready", say("next_round"));
}

/**
 * @param {Score} score
 * @param {Ending["parts"]} parts
 * @param {Setting | null} setting
 */
function sum({ base, ga, total }, parts, setting) {
  /** @type {(name: Child[], figure: string, means?: string) => Element} */
  const row = (name, figure, means) => {
    const head = h("th", { scope: "row" }, name, means && h("small", {}, means));
    return h("tr", {}, head, h("td", {}, figure));
  };
  const rows = parts.map((part, index) => {
    const earned = part.ga > 0 && h("i.ga", {}, `${part.ga} gà`);
    const means = setting?.cuoc.find(({ key }) => key === part.key)?.means;
    const figure = index ? signed(part.points) : `${part.points}`;
    return row([part.cuoc, earned], figure, means && voice(means));
  });
  const each = setting?.rules.ga_points;
  if (ga) rows.push(row([`${ga} gà × ${each}`], signed(total - base), term("term_ga")));
  return h(
    "table.sum",
    {},
    h("thead", {}, h("tr", {}, h("th", {}, "Cước"), h("th", {}, say("points")))),
    h("tbody", {}, rows),
    h("tfoot", {}, row([say("call_total")], `${total}`)),
  );
}

/**
 * Each row adds up, from the total before the round to the total now.
 * @param {State} state
 * @param {Transfer[]} transfers
 */
function payments(state, transfers) {
  const ofPot = transfers.filter(({ payer, payee }) => payer === null || payee === null);
  /** @type {(id: string, some: Transfer[]) => number} */
  const gain = (id, some) =>
    some.reduce((sum, { payer, payee, points }) => {
      return sum + (payee === id ? points : payer === id ? -points : 0);
    }, 0);
  const others = state.players.filter(
    ({ id, seat, stays }) => seat === null && (stays || gain(id, transfers) !== 0),
  );
  /** @type {<T>(cells: T[]) => T[]} */
  const columns = (cells) => (ofPot.length ? cells : cells.toSpliced(2, 1));
  const rows = [...bySeat(state), ...others].map((player) => {
    const [all, pot] = [gain(player.id, transfers), gain(player.id, ofPot)];
    const figures = columns([player.total - all, all - pot, pot, player.total]);
    const cells = figures.map((figure) => h("td", {}, points(figure)));
    return h("tr", {}, standing(state, player), cells);
  });
  const names = columns([say("before"), say("this_round"), say("pot"), say("total")]);
  const heads = [say("player"), ...names].map((word) => h("th", {}, word));
  return h("table.payments", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows));
}
