// Bad input is refused with a reason, and leaves the module as good as it was.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { runInNewContext } from "node:vm";
import { batchOf, cf, playOut, refused, WAITING } from "./support.js";

const isWell = () => cf.score(WAITING, "9w", { source: "own_draw" }).total === 12;

test("no value in any place gives another kind of error", () => {
  const odd = [
    undefined,
    null,
    NaN,
    -1,
    0.5,
    2 ** 32,
    1e300,
    1n << 70n,
    true,
    "",
    "0",
    "\0",
    "\ud800",
  ];
  odd.push([], [[]], {}, new Map(), new Uint8Array(3), new Float64Array(25), Symbol(), () => {});
  const hands = batchOf([WAITING]);
  const won = { source: "own_draw", thong: false, diaU: false, phaThien: false, rules: {} };
  const deal = { rules: {}, seed: 1, deck: null };
  const search = { seed: 1, rollouts: 5 };
  const made =
    (Class) =>
    (...given) =>
      new Class(...given);
  const methods = (make, calls) =>
    Object.entries(calls).map(([name, given]) => [(...all) => make()[name](...all), ...given]);
  const table = () => new cf.Table({ seed: 1, rules: { faults: "penalize" } });
  const match = () => {
    const fresh = new cf.Match({ seed: 1, rules: { seats: 3 } });
    playOut(fresh.table);
    return fresh;
  };
  const calls = [
    [cf.score, WAITING, "9w", won],
    [cf.scoreCall, "chi", {}],
    [cf.arrange, ["2v"], [["3v", "3v"]]],
    [cf.parseCards, "2v"],
    [cf.formatCards, ["2v"], "vi"],
    [cf.cardsIn, 1],
    [cf.advise, table(), 0, search],
    [cf.advise, table().events(0), { ...search, rules: {} }],
    [made(cf.Hand), WAITING],
    [cf.Hand.fromCounts, [...hands.cards], [...hands.melds]],
    [made(cf.Rules), { seats: 3 }],
    [made(cf.Table), { ...deal, dealer: 0, thong: null }],
    [cf.Table.fromRecord, table().record()],
    [made(cf.Match), { ...deal, players: ["a", "b"] }],
    [cf.Match.fromRecord, match().record()],
    [made(cf.Bot), "search", search],
    [cf.batch.distance, hands],
    [cf.batch.waits, hands, {}],
    [cf.batch.validate, hands, 19],
    [cf.batch.score, hands, "9w", { ...won, cuoc: true }],
    [cf.batch.deal, 1, { size: 19, seed: 1 }],
    ...methods(() => new cf.Bot("greedy"), { move: [table(), 0] }),
    ...methods(() => new cf.Hand(WAITING), { waits: [{}], format: ["zh"] }),
    ...methods(() => new cf.Hand(`${WAITING} c`), { discards: [{ seen: ["c"], rules: {} }] }),
    ...methods(() => cf.scoreCall("chi"), { allows: ["chi"], audit: ["chi"], format: ["zh"] }),
    ...methods(match, { join: ["a"], leave: ["0"], nextRound: [{ rules: {}, deck: null }] }),
    ...methods(table, { play: [0, "discard c", 0], report: [0, "trai_vi"], events: [0, 0] }),
    ...methods(table, { hand: [0], legalMoves: [0], defaultMove: [0], prompt: [0], view: [0] }),
    ...methods(table, { setData: [{ a: 1 }], record: [{ result: true }] }),
  ];
  for (const [action, ...good] of calls) {
    action(...good);
    for (const [place, argument] of good.entries()) {
      const keys = [Object, Array].includes(argument?.constructor) ? Object.keys(argument) : [];
      const changed = (key, value) => Object.assign(structuredClone(argument), { [key]: value });
      for (const value of odd.flatMap((each) => [each, ...keys.map((key) => changed(key, each))])) {
        try {
          action(...good.with(place, value));
        } catch (error) {
          const isOurs = error instanceof cf.ChanError || error.code === "wrong_type";
          assert.ok(isOurs && error.code !== "internal", `${inspect(value)}: ${error.stack}`);
        }
      }
    }
  }
  assert.ok(isWell());
});

test("nothing is coerced into a seat, a card or a seed", () => {
  const table = new cf.Table({ seed: 1 });
  for (const seat of [-1, 4, 0.5, NaN, 2 ** 32]) refused("bad_argument", () => table.view(seat));
  for (const seat of [undefined, "0", false, [0]]) assert.throws(() => table.view(seat), TypeError);
  assert.throws(() => table.play(0, "discard c", null), TypeError);
  for (const id of [255, 256 + 22]) {
    refused("bad_card", () => cf.score(WAITING, id, { source: "own_draw" }));
  }
  for (const seed of [-1, 2 ** 53, -1n, 2n ** 64n]) {
    refused("bad_argument", () => new cf.Table({ seed }));
  }
  refused("bad_count", () => cf.Hand.fromCounts(new cf.Hand(WAITING).counts.with(1, 256)));
  refused("wrong_size", () => new cf.Table({ deck: "2v 2v" }));
  assert.throws(() => new cf.Rules(new Map([["seats", 3]])), TypeError);
  assert.throws(() => cf.batch.isWin({ cards: new Int32Array(25), columns: 25 }), TypeError);
});

test("what JSON cannot hold is refused, and never saved as something else", () => {
  const table = new cf.Table({ seed: 1 });
  table.setData({ stake: 1, at: new Date(0), unset: undefined });
  const before = table.record();
  assert.deepEqual([before.stake, before.at], [1, "1970-01-01T00:00:00.000Z"]);
  for (const stake of [NaN, -Infinity, 1n, new Map([[1, 2]]), new Set([1]), () => 1]) {
    const refusal = { code: "wrong_type", message: /^JSON cannot hold .*"stake"/ };
    assert.throws(() => table.setData({ bet: { stake } }), refusal);
  }
  assert.throws(() => new cf.Rules({ pictures: NaN }), TypeError);
  assert.deepEqual(table.record(), before);
});

test("a misspelt option, a NUL and half a character are refused", () => {
  const misspelt = () => cf.score(WAITING, "9w", { source: "own_draw", dia_u: true });
  refused("bad_argument", misspelt, { message: /diaU.*"dia_u"/ });
  refused("malformed", () => new cf.Hand(`${WAITING}\0 2v`), { position: WAITING.length });
  refused("bad_argument", () => new cf.Match({ players: ["a", "\ud800"] }));
});

test("arrays that do not fit each other are refused", () => {
  const hands = batchOf([WAITING, WAITING]);
  refused("wrong_size", () => cf.batch.waits({ ...hands, cards: hands.cards.subarray(1) }));
  refused("wrong_size", () => cf.batch.waits({ ...hands, melds: hands.melds.subarray(1) }));
  refused("too_large", () => cf.batch.waits({ ...hands, melds: new Uint8Array(34) }));
  refused("bad_argument", () => cf.batch.score(hands, Uint8Array.of(22), { source: "own_draw" }));
});

test("values from another realm, and views into a larger buffer, are taken", () => {
  const { cards, melds } = batchOf([WAITING]);
  const foreign = runInNewContext("({ cards: new Uint8Array(99).subarray(7, 32), columns: 25 })");
  foreign.cards.set(cards);
  foreign.melds = Buffer.from(melds);
  assert.deepEqual(cf.cardsIn(cf.batch.waits(foreign)[0]), ["9w"]);
});

test("input past a limit is refused", () => {
  refused("too_large", () => new cf.Hand("2v ".repeat(2000)));
  refused("too_large", () => cf.Table.fromRecord(" ".repeat(1 << 28)));
  refused("too_large", () => cf.Table.fromRecord("[".repeat(500_000)));
  refused("wrong_size", () => new cf.Table({ deck: new Array(2 ** 31) }));
  refused("out_of_memory", () => cf.batch.deal(2 ** 31 - 1));
  assert.ok(isWell());
});

test("what has been disposed of throws, and takes nothing else with it", () => {
  const match = new cf.Match({ seed: 1 });
  match.table.dispose();
  const { table } = match;
  for (let twice = 0; twice < 2; twice++) match[Symbol.dispose]();
  for (const key of ["table", "round", "pot"]) refused("bad_argument", () => match[key]);
  assert.equal(playOut(table).toAct, null);
  for (let twice = 0; twice < 2; twice++) table.dispose();
  refused("bad_argument", () => table.view(0), { message: /disposed/ });
  refused("bad_argument", () => new cf.Bot("greedy").move(table, 0));

  const doomed = new cf.Table({ seed: 1 });
  refused("bad_argument", () => doomed.setData({ toJSON: () => doomed.dispose() ?? {} }));
  assert.throws(() => new cf.Bot("greedy").move(Object.create(cf.Table.prototype), 0), TypeError);
  assert.ok(isWell());
});
