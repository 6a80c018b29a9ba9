// The sheet on which a winner calls their cước.

import { laidOpen } from "./cards.js";
import { clock } from "./dock.js";
import { button, h } from "./dom.js";
import { draft, keepDraft } from "./memory.js";
import { sheet } from "./sheets.js";
import { say, voice } from "./words.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {Session} session */
const nameOfCall = ({ id, state }) => `${id}.${state?.view?.prompt}`;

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
    laid && voice(laid.words, session.state),
    `${say("stock")} ${view.stock}`,
    view.thong === view.seat && "thông",
  ];
  const ticked = draft("call").get("for") === nameOfCall(session) ? draft("call") : null;
  const ticks = setting.cuoc.filter(({ key }) => key !== "xuong").map((cuoc) => tick(cuoc, ticked));
  const must = setting.cuoc.some((cuoc) => cuoc.must_call) ? ` ${say("call_must")}` : "";
  const name = h("input", { type: "hidden", name: "for", value: nameOfCall(session) });
  const body = [
    laidOpen(shown, view.mats[view.seat ?? 0], say("mat"), won),
    h("p", {}, facts.filter(Boolean).join(" · ")),
    h("p.note", {}, say("call_note") + must),
    h("form.ticks", { id: "call", "data-send": "call" }, name, ticks),
  ];
  return sheet("call", say("call_title"), body, [
    clock(session),
    setting.hints && !setting.rules.blind_call && button("quiet", "hint", say("hint")),
    h("button.primary", { form: "call" }, say("call_send")),
  ]);
}

/**
 * @param {CallableCuoc} cuoc
 * @param {URLSearchParams | null} ticked
 */
function tick({ key, name, most, must_call, means }, ticked) {
  const checked = ticked?.getAll("cuoc").includes(key);
  const about = { "aria-describedby": `means-${key}` };
  const box = h("input", { type: "checkbox", name: "cuoc", value: key, checked, ...about });
  const counts = Array.from({ length: most }, (_, index) => `${index + 1}`).map((value) =>
    h("option", { value, selected: value === ticked?.get(key) }, `×${value}`),
  );
  return h(
    "div.tick",
    {},
    h("label", { lang: "vi" }, box, name, must_call && "*"),
    most > 1 && h("select", { name: key, "aria-label": say("call_times", { name }) }, counts),
    h("small", { id: `means-${key}` }, voice(means)),
  );
}

/** @param {Session} session */
export function tickAsAdvised(session) {
  const [kind, ...keys] = session.hints[0]?.move.split(" ") ?? [];
  if (kind !== "call") return;
  const ticks = [...new Set(keys)].flatMap((key) => [
    ["cuoc", key],
    [key, `${keys.filter((each) => each === key).length}`],
  ]);
  keepDraft("call", [["for", nameOfCall(session)], ...ticks]);
}

/**
 * The move that a filled-in call sheet stands for.
 * @param {FormData} ticked
 */
export function callFrom(ticked) {
  const keys = ticked.getAll("cuoc").map(String);
  const called = keys.flatMap((key) => Array(Number(ticked.get(key) ?? 1)).fill(key));
  return ["call", ...called].join(" ");
}
