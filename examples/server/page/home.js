// The first page, where a match is set up.

import { face } from "./cards.js";
import { h } from "./dom.js";
import { draft, recall } from "./memory.js";
import { nameField } from "./people.js";
import { say } from "./words.js";

/** @type {Preset[]} */
const PRESETS = ["standard", "online", "dan_gian", "san_dinh", "regional", "u_4_11"];
const FAN = ["2v", "3s", "7w", "9v", "c", "8s", "5v", "4w", "5s"];

export function home() {
  const last = recall("last");
  const fan = h(
    "div.fan",
    { "aria-hidden": "true" },
    FAN.map((card) => face(card)),
  );
  const chosen = draft("host");
  const rules = PRESETS.map((value) =>
    h("option", { value, selected: value === chosen.get("preset") }, say(value)),
  );
  const hasHints = chosen.has("hints") || !chosen.has("preset");
  const options = [
    nameField(),
    h("label", {}, h("span", {}, say("rules")), h("select", { name: "preset" }, rules)),
    choice(
      "seats",
      "4",
      ["2", "3", "4"].map((seats) => [seats, seats]),
    ),
    choice("bots", "planner", [
      ["random", say("bots_easy")],
      ["planner", say("bots_fair")],
      ["search", say("bots_strong")],
    ]),
    choice("clock", "", [
      ["", say("clock_usual")],
      ...[2, 10].map((count) => [`${count * 60}`, say("minutes", { count })]),
    ]),
    h(
      "label.check",
      {},
      h("input", { type: "checkbox", name: "hints", checked: hasHints }),
      say("allow_hints"),
    ),
  ];
  const starts = [
    h("button.primary", { name: "with", value: "bots" }, say("play_bots")),
    h("button.quiet", { name: "with", value: "friends" }, say("play_friends")),
  ];
  return h(
    "main.home",
    { "data-key": "home" },
    h("div.hero", {}, fan, h("h1", {}, "Chắn"), h("p", {}, say("tagline"))),
    h(
      "form",
      { "data-send": "host" },
      h("div.starts", {}, starts),
      h("div.options", {}, options),
      last && h("a", { href: `#${last}` }, say("resume")),
    ),
  );
}

/**
 * @param {"seats" | "bots" | "clock"} name
 * @param {string} usual
 * @param {string[][]} values Each with its label.
 */
function choice(name, usual, values) {
  const chosen = draft("host").get(name) ?? usual;
  const radios = values.map(([value, label]) =>
    h("label", {}, h("input", { type: "radio", name, value, checked: value === chosen }), label),
  );
  return h("fieldset", {}, h("legend", {}, say(name)), h("div", {}, radios));
}

/**
 * The fields of a `host` message.
 * @param {FormData} form
 */
export function optionsFrom(form) {
  return {
    name: form.get("name"),
    rules: { preset: form.get("preset"), seats: Number(form.get("seats")) },
    bots: form.get("bots"),
    seconds: Number(form.get("clock")) || undefined,
    hints: form.has("hints"),
  };
}
