// Who is at the table, and how to come, go and invite others.

import { points } from "./board.js";
import { button, h } from "./dom.js";
import { recall } from "./memory.js";
import { nameOf, say } from "./words.js";

/** @typedef {import("./session.js").Session} Session */

/**
 * A row's heading: the player, and what the others should know of them.
 * @param {State} state
 * @param {Player} player
 */
export function standing({ you, view }, player) {
  const { name, seat, stays, present, ready } = player;
  const shown = player.id === you && name ? say("named_you", { name }) : nameOf(player, you);
  const isPerson = name !== null;
  /** @type {[boolean, import("./words.js").Phrase][]} */
  const marks = [
    [seat === null && !stays, "left"],
    [isPerson && !stays, "leaving"],
    [isPerson && !present, "away"],
    [ready, "ready"],
    [seat === null && Boolean(view), "joining"],
  ];
  const mark = marks.find(([holds]) => holds)?.[1];
  return h("th", { scope: "row" }, h("bdi", {}, shown), mark && h("i", {}, say(mark)));
}

/** @param {Session} session */
export function roster({ state }) {
  const rows = state?.players.map((player) =>
    h("tr", {}, standing(state, player), h("td", {}, points(player.total))),
  );
  const head = h("tr", {}, h("th", {}, say("player")), h("th", {}, say("total")));
  return h("table.roster", {}, h("thead", {}, head), h("tbody", {}, rows));
}

/** The link holds the match's id and nothing else. */
export function invitation() {
  const isLocal = /^(localhost|127\..*|\[::1\])$/.test(location.hostname);
  const address = h("input", { readonly: true, value: location.href });
  return h(
    "div.invitation",
    {},
    h("label", {}, h("span", {}, say("invite")), address),
    button("quiet", "copy", say("copy")),
    isLocal && h("p.note", {}, say("invite_local")),
  );
}

/** @param {string | null} known The name that the table has, if any. */
export function nameField(known = null) {
  const value = recall("name") ?? known;
  const input = h("input", { name: "name", maxlength: 24, autocomplete: "nickname", value });
  return h("label", {}, h("span", {}, say("your_name")), input);
}

/** @param {Session} session */
export function seatControls(session) {
  const { me, state, setting } = session;
  const isPlaying = typeof me?.seat === "number" && !state?.ending;
  if (me?.stays) {
    const leave = button("quiet", "leave", say(isPlaying ? "leave_later" : "leave"));
    const rename = h("button.quiet", {}, say("rename"));
    return h("form.sit", { "data-send": "sit" }, nameField(me.name), rename, leave);
  }
  if (state?.players.filter(({ stays }) => stays).length === setting?.rules.seats) {
    return h("p.note", {}, say("table_full"));
  }
  const sit = h("button.primary", {}, say(isPlaying ? "stay" : "sit"));
  return h("form.sit", { "data-send": "sit" }, nameField(me?.name), sit);
}

/** @param {Session} session */
export function rulesInForce({ setting }) {
  return h("p.note", {}, say(setting?.preset ?? "house_rules"));
}

/**
 * @param {Session} session
 * @param {number} round
 */
export function download(session, round, isIcon = false) {
  const file = { href: session.address(round, "record"), download: `chan-${round + 1}.json` };
  const name = say("download");
  return isIcon
    ? h("a.icon", { ...file, title: name, "aria-label": name }, "↓")
    : h("a.quiet", file, name);
}
