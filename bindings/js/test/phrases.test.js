// The catalogue says here what it says in Python.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cases, cf, python, WAITING } from "./support.js";

const VOICE = { style: "vi", names: ["An", null, "Chi"], you: 3 };

function refusal(text) {
  try {
    new cf.Hand(text);
  } catch (error) {
    return error;
  }
}

test("events, views and results are worded as in Python", () => {
  const rounds = [...cases("rounds"), ...cases("pots")].filter((_, i) => i % 10 === 0);
  const tables = rounds.map(cf.Table.fromRecord);
  const subjects = tables.flatMap((table) => [...table.events(0), table.view(0)]);
  const told = python(
    `voice = {"names": ["An", None, "Chi"], "you": 3}
answer = [cf.display.explain(each, "vi", "vi", **voice) for each in given]`,
    subjects,
  );
  assert.deepEqual(
    subjects.map((each) => cf.explain(each, "vi", VOICE)),
    told,
  );
  assert.deepEqual(cf.phrases("vi"), python('answer = cf.display.phrases("vi")'));
});

test("an error has its reason, and is explained after it has been sent as JSON", () => {
  const error = refusal("nhị vạn, tứ sachh");
  assert.deepEqual([error.reason, error.particulars.nearest], ["unknown_word", "sách"]);
  assert.match(cf.explain(error, "vi"), /^không hiểu 'sachh'.*'sách'/);
  assert.equal(cf.explain(JSON.parse(JSON.stringify(error)), "vi"), cf.explain(error, "vi"));
  assert.equal(cf.explain(refusal("2v\0"), "vi"), "thừa '\\0' ở vị trí 2.");
  assert.throws(() => new cf.Match({ players: [..."abcde"] }), { reason: "five_seats" });
});

test("hands, claims and scores say what stands against them", () => {
  const hand = new cf.Hand(WAITING);
  assert.equal(cf.explain(hand), "");
  assert.match(cf.explain({ hand, card: "9w", source: "discard" }), /only by chíu ù/);
  const claim = { hand, card: "9w", source: "own_draw", call: "địa ù" };
  assert.match(cf.explain(claim), /does not hold/);
  assert.equal(cf.explain({ ...claim, diaU: true }), "");
  assert.match(cf.explain(cf.scoreCall("xuông", "u_4_11")), /below the minimum of 4/);
});

test("what cannot be explained is refused", () => {
  assert.throws(() => cf.explain("pot", "fr"), { code: "bad_argument" });
  assert.throws(() => cf.explain({}), { code: "bad_argument" });
  assert.throws(() => cf.explain(null), TypeError);
});
