// What covers the table at the end of a round: the call, and then the result.

import { points } from "./board.js";
import { laidOpen } from "./cards.js";
import { clock } from "./dock.js";
import { button, h } from "./dom.js";
import { download, seatControls, standing } from "./people.js";
import { outcome, say, signed, tell } from "./words.js";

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
 * @param {View} view
 * @param {Setting} setting
 */
export function callSheet(session, view, setting) {
  const moves = session.events.filter((event) => "card" in event);
  const won = moves.at(-1)?.card ?? null;
  const groups = session.state?.hand?.groups ?? [];
  const shown = won ? [...groups, { kind: "ù", cards: [won] }] : groups;
  const laid = moves.at(-2);
  const facts = [
    laid && tell(laid, session.names),
    `${say("stock")} ${view.stock}`,
    view.thong === view.seat && "thông",
  ];
  const advised = session.hints[0]?.move.split(" ").slice(1) ?? [];
  const ticks = setting.cuoc
    .filter(({ key }) => key !== "xuong")
    .map((cuoc) => tick(cuoc, advised.filter((key) => key === cuoc.key).length));
  const must = setting.cuoc.some((cuoc) => cuoc.must_call) ? ` ${say("call_must")}` : "";
  const form = { id: "call", "data-send": "call", "data-key": advised.join() };
  const body = [
    laidOpen(shown, view.mats[view.seat ?? 0], say("mat"), won),
    h("p", {}, facts.filter(Boolean).join(" · ")),
    h("p.note", {}, say("call_note") + must),
    h("form.ticks", form, ticks),
  ];
  return sheet("call", say("call_title"), body, [
    clock(session),
    setting.hints && !setting.rules.blind_call && button("quiet", "hint", say("hint")),
    h("button.primary", { form: "call" }, say("call_send")),
  ]);
}

/**
 * @param {Setting["cuoc"][number]} cuoc
 * @param {number} times How often a hint calls it.
 */
function tick({ key, name, most, must_call }, times) {
  const box = h("input", { type: "checkbox", name: "cuoc", value: key, checked: times > 0 });
  const counts = Array.from({ length: most }, (_, index) =>
    h("option", { value: index + 1, selected: index + 1 === times }, `×${index + 1}`),
  );
  return h(
    "div.tick",
    {},
    h("label", { lang: "vi" }, box, name, must_call && "*"),
    most > 1 && h("select", { name: key, "aria-label": say("call_times", { name }) }, counts),
  );
}

/**
 * The move that a filled-in call sheet stands for.
 * @param {FormData} ticked
 */
export function callFrom(ticked) {
  const keys = ticked.getAll("cuoc").map(String);
  return ["call", ...keys.flatMap((key) => Array(Number(ticked.get(key) ?? 1)).fill(key))].join(
    " ",
  );
}

/**
 * @param {Session} session
 * @param {View} view
 * @param {Result} result
 * @param {Ending} ending
 */
export function resultSheet(session, view, result, { hands, card, holds, called, faults }) {
  const { names } = session;
  const round = session.state?.round ?? 0;
  /** @param {number} seat */
  const handOf = (seat) =>
    laidOpen(hands[seat], view.mats[seat], say("mat"), seat === result.seat ? card : null);
  const notes = [
    holds && holds.call !== called?.call && say("holds", { call: holds.call, total: holds.total }),
    result.takes_pot && say("takes_pot", { who: names[result.seat ?? 0], points: result.pot_taken }),
    ...faults.map((fault) => tell(fault, names)),
  ];
  const others = names.flatMap((name, seat) =>
    seat === result.seat ? [] : [h("h3", {}, name), handOf(seat)],
  );
  const gaPoints = session.setting?.rules.ga_points ?? 0;
  const body = [
    result.seat !== null && handOf(result.seat),
    h("div.sums", {}, called && sum(called, gaPoints), payments(session, result)),
    ...notes.map((note) => note && h("p.note", {}, note)),
    h("details", {}, h("summary", {}, say("all_hands")), others),
  ];
  return sheet("result", outcome(result, names), body, [
    button("quiet", "review", say("review"), { value: round }),
    download(session, round),
    clock(session),
    nextStep(session),
  ]);
}

/** @param {Session} session */
function nextStep(session) {
  const { me } = session;
  if (!me?.stays) return seatControls(session);
  if (me.ready) return h("button.primary", { type: "button", disabled: true }, say("waiting"));
  return button("primary", "ready", say("next_round"));
}

/**
 * @param {Sum} score
 * @param {number} each The worth of one gà.
 */
function sum({ parts, base, ga, total }, each) {
  /** @type {(name: Child[], figure: string) => Element} */
  const row = (name, figure) => h("tr", {}, h("th", { scope: "row" }, name), h("td", {}, figure));
  const rows = parts.map((part, index) => {
    const earned = part.ga > 0 && h("i.ga", {}, `${part.ga} gà`);
    return row([part.cuoc, earned], index ? signed(part.points) : `${part.points}`);
  });
  if (ga) rows.push(row([say("ga_row", { count: ga, each })], signed(total - base)));
  return h(
    "table.sum",
    {},
    h("thead", {}, h("tr", {}, h("th", {}, "Cước"), h("th", {}, say("points")))),
    h("tbody", {}, rows),
    h("tfoot", {}, row([say("call_total")], `${total}`)),
  );
}

/**
 * @param {Session} session
 * @param {Result} result
 */
function payments(session, result) {
  const rows = session.seated.map((player, seat) =>
    h(
      "tr",
      {},
      standing(session, player),
      h("td", {}, points(result.payments[seat])),
      h("td", {}, points(player.total)),
    ),
  );
  const heads = [say("player"), say("this_round"), say("total")].map((word) => h("th", {}, word));
  return h("table.payments", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows));
}
