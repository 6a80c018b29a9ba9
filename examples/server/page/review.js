// A finished round, move by move, with the reader's mistakes marked.

import { board } from "./board.js";
import { laidOpen } from "./cards.js";
import { reminder } from "./dock.js";
import { button, h } from "./dom.js";
import { download } from "./people.js";
import { resultBody } from "./sheets.js";
import { bySeat, moveName, namesBySeat, say, term, voice } from "./words.js";

export class Review {
  /** The deal is step 0, and each move of the record is one more. */
  at = 0;
  /** Whose hand is shown, or "" for whoever moves. */
  seat = "";
  /** @type {Mistake[] | null} They take a moment to find. */
  mistakes = null;

  /** @param {State & {steps: Step[]}} round */
  constructor(round) {
    // Who was connected as the round was stored says nothing of now.
    const players = round.players.map((player) => ({ ...player, present: true, ready: false }));
    this.round = { ...round, players };
  }

  /** @param {number} step */
  goTo(step) {
    if (this.round.steps[step]) this.at = step;
  }

  goToMistake() {
    const next = this.mistakes?.find(({ step }) => step >= this.at) ?? this.mistakes?.[0];
    if (next) this.at = next.step + 1;
  }
}

/**
 * @param {import("./session.js").Session} session
 * @param {Review} review
 */
export function reviewScreen(session, review) {
  const { round, at, seat } = review;
  const names = namesBySeat(round);
  const { view, words, hands } = round.steps[at];
  const soFar = round.steps.slice(0, at + 1).flatMap((step) => step.events);
  const mover = soFar.findLast((event) => "card" in event)?.seat ?? view.dealer;
  const shown = seat === "" ? mover : Number(seat);
  const own = bySeat(round).findIndex(({ id }) => id === round.you);

  const told = words.map((each) => voice(each, round).split("\n")[0].replace(/\.$/, ""));
  const choices = [["", say("mover")], ...names.map((name, index) => [`${index}`, name])];
  const whose = h(
    "select",
    { "data-change": "follow", "aria-label": say("whose_hand") },
    choices.map(([value, name]) => h("option", { value, selected: value === seat }, name)),
  );
  const dock = h(
    "div.dock",
    { "data-key": "review" },
    h("div.status", {}, h("p", { role: "status" }, told.join(". ")), reminder(session)),
    h("div.outlook", {}, h("p", {}, h("span", {}, say("hand_of", { who: names[shown] }))), whose),
    laidOpen(hands[shown], [], ""),
    stepper(session, review),
  );
  const sitters = names.map((name) => ({ name }));
  const ending = at === round.steps.length - 1 && round.ending;
  const body = ending && h("div.body", { tabindex: 0 }, resultBody(round, ending, session.setting));
  const above = body ? h("div.sheet", {}, body) : board(view, soFar, sitters, Math.max(0, own));
  return [own >= 0 && verdict(review, session.setting), above, dock];
}

/**
 * @param {import("./session.js").Session} session
 * @param {Review} review
 */
function stepper(session, { round, at, mistakes }) {
  const count = round.steps.length - 1;
  const slider = h("input", {
    type: "range",
    max: count,
    value: at,
    list: "mistakes",
    "data-change": "step",
    "data-focus": "review",
    "aria-label": say("moves"),
    "aria-valuetext": say("step", { number: at, count }),
  });
  const marks = mistakes?.map(({ step }) => h("option", { value: step + 1 }));
  return h("div.stepper", {}, [
    button("icon", "stepBy", "‹", { value: -1, "data-repeats": true, "aria-label": say("back") }),
    slider,
    h("datalist", { id: "mistakes" }, marks),
    button("icon", "stepBy", "›", { value: 1, "data-repeats": true, "aria-label": say("forward") }),
    download(session, round.round, true),
    button("primary", "close", say("close")),
  ]);
}

/**
 * @param {Review} review
 * @param {Setting | null} setting
 */
function verdict({ mistakes, at }, setting) {
  if (!mistakes?.length) return h("p.notes", {}, say(mistakes ? "no_mistakes" : "looking"));
  const made = mistakes.find(({ step }) => step + 1 === at);
  const told = made
    ? term("review_mistake", {
        who: say("you"),
        move: moveName(made.move, setting),
        best: moveName(made.best, setting),
        loss: made.loss.toFixed(2),
        low: made.low.toFixed(2),
        high: made.high.toFixed(2),
      })
    : say("mistakes", { count: mistakes.length });
  return button("notes", "mistake", told, { "data-mistake": Boolean(made) });
}
