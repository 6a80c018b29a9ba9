import assert from "node:assert/strict";
import { test } from "node:test";
import { cases, cf, playOut, python, refused } from "./support.js";

const SEEDS = [0n, 7n, 2n ** 53n + 1n, 2n ** 64n - 1n];

test("a seed deals as it does in Python", () => {
  const theirs = python(
    `answer = [[cf.Table(seed=s).record(), cf.Match(seed=s).record(),
           cf.batch.deal(3000, seed=s).ravel().tolist()] for s in map(int, given)]`,
    SEEDS.map(String),
  );
  const ours = SEEDS.map((seed) => [
    new cf.Table({ seed }).record(),
    new cf.Match({ seed }).record(),
    [...cf.batch.deal(3000, { seed }).cards],
  ]);
  assert.deepEqual(ours, theirs);
  assert.deepEqual(new cf.Table({ seed: 7 }).record(), theirs[1][0]);
});

test("a view offers no move until its hold is over", () => {
  const table = new cf.Table({ rules: { seats: 3 }, seed: 33 });
  table.play(0, "discard 6s");
  assert.deepEqual(table.view(1, 0).legal, []);
  assert.deepEqual(table.view(1, 1).legal, ["eat 6s", "draw"]);
  assert.throws(() => table.view(1, -1), /served/);
});

test("a match goes to Python in mid-round and comes back", () => {
  const bot = new cf.Bot("greedy", { seed: 1 });
  const advance = (match, moves) => {
    for (let i = 0; i < moves; i++) {
      const table = match.table.toAct === null ? match.nextRound() : match.table;
      table.play(table.toAct, bot.move(table, table.toAct));
    }
  };
  const match = new cf.Match({
    rules: "online",
    seed: SEEDS[3],
    players: ["an", "bình", "__proto__"],
  });
  advance(match, 150);
  match.join("dũng 🀄");
  match.leave("an");
  const theirs = python(
    `match, bot = cf.Match.from_record(given), cf.Bot("greedy", seed=1)
for _ in range(150):
    table = match.next_round() if match.table.to_act is None else match.table
    table.play(table.to_act, bot.move(table, table.to_act))
answer = [match.record(), match.balances, match.table.view(1), match.table.events(1)]`,
    match.record(),
  );
  const resumed = cf.Match.fromRecord(theirs[0]);
  advance(match, 150);
  for (const ours of [match, resumed]) {
    const found = [ours.record(), ours.balances, ours.table.view(1), ours.table.events(1)];
    assert.deepEqual(found, theirs);
    assert.deepEqual(ours.players, ours.nextPlayers);
    assert.deepEqual(ours.players.toSorted(), ["__proto__", "bình", "dũng 🀄"]);
    assert.equal(Object.values(ours.balances).reduce((a, b) => a + b) + ours.pot, 0);
  }
});

test("a call that times out is the least one", () => {
  for (const { expect, ...record } of cases("timeouts")) {
    const table = cf.Table.fromRecord(record);
    table.play(expect.seat, table.defaultMove(expect.seat));
    const { outcome, score } = table.result;
    assert.deepEqual([outcome, score.total], [expect.outcome, expect.call_total]);
  }
});

test("wallets that follow the transfers hold what is due at the close", () => {
  const match = new cf.Match({ rules: "online", seed: 1, players: ["p0", "p1"] });
  const wallets = {};
  const follow = () => {
    for (const { payer, payee, points } of match.transfers) {
      if (payer !== null) wallets[payer] = (wallets[payer] ?? 0) - 1000 * points;
      if (payee !== null) wallets[payee] = (wallets[payee] ?? 0) + 1000 * points;
    }
  };
  for (let round = 0; round < 20; round++) {
    playOut(match.table);
    follow();
    const price = match.buyIn(`p${round}`);
    match.replace(`p${round}`, `p${round + 2}`);
    match.nextRound();
    assert.equal(match.totals[1], -price - 1);
  }
  const due = match.due(1000);
  for (const stake of [0.1, -1, 2 ** 53]) assert.throws(() => match.due(stake), /stake/);
  match.close();
  follow();
  assert.deepEqual([wallets, match.pot, match.closed, match.table.toAct], [due, 0, true, null]);
});

test("bots and advice are Python's", () => {
  const kinds = ["random", "greedy", "search", "planner"];
  const [records, advice] = python(
    `def played(kind):
    table, bot = cf.Table(seed=2), cf.Bot(kind, seed=3, rollouts=30)
    while (seat := table.to_act) is not None:
        table.play(seat, bot.move(table, seat))
    return table.record()
advice = cf.advise(cf.Table(seed=1), 0, seed=3, rollouts=200)
answer = [list(map(played, given)), [[str(each.move), each.live, each.value] for each in advice]]`,
    kinds,
  );
  const played = (kind) =>
    playOut(new cf.Table({ seed: 2 }), new cf.Bot(kind, { seed: 3, rollouts: 30 }));
  assert.deepEqual(
    kinds.map((kind) => played(kind).record()),
    records,
  );
  const ours = cf.advise(new cf.Table({ seed: 1 }), 0, { seed: 3, rollouts: 200 });
  assert.equal(ours.length, advice.length);
  for (const [i, [move, live, value]] of advice.entries()) {
    assert.deepEqual([ours[i].move, ours[i].live], [move, live]);
    assert.ok(Math.abs(ours[i].value - value) < 1e-6);
  }
});

test("a client gets the same advice from its events", () => {
  const rules = { preset: "online", seats: 3 };
  const table = new cf.Table({ rules, seed: 4 });
  const search = { seed: 1, rollouts: 20 };
  for (let seat = table.toAct; seat !== null; seat = table.toAct) {
    const advice = cf.advise(table, seat, search);
    assert.deepEqual(cf.advise(table.events(seat), { rules, ...search }), advice);
    table.play(seat, advice[0].move);
  }
  assert.throws(() => cf.advise([]), cf.ChanError);
});

test("a deal with no seed takes every number from the secure source", (t) => {
  const deck = () => new cf.Table().record().deck;
  assert.notEqual(deck(), deck());
  const source = t.mock.method(crypto, "getRandomValues", (array) => array.fill(200));
  assert.equal(deck(), deck());
  const bytes = source.mock.calls.reduce((sum, call) => sum + call.arguments[0].byteLength, 0);
  assert.ok(bytes >= 2 * 99 * 4);
});

test("a refused move has its code and changes nothing", () => {
  const table = new cf.Table({ rules: { seats: 3 }, seed: 33 });
  const { prompt } = table.view(0);
  table.play(0, "discard 6s", prompt);
  assert.deepEqual([table.pending, table.legalMoves(1)], [[1], ["eat 6s", "draw"]]);
  const before = table.recordJson();
  refused("illegal_move", () => table.play(1, "pass"));
  refused("out_of_turn", () => table.play(2, "draw"));
  refused("stale_prompt", () => table.play(1, "draw", prompt));
  refused("stale_prompt", () => table.play(1, "draw", -1));
  refused("unknown_word", () => table.play(1, "eat bogus"), { position: 4, row: null });
  assert.equal(table.recordJson(), before);
  refused("round_over", () => playOut(table).play(0, "draw"));
});

test("a refused fault is named", () => {
  const table = new cf.Table({ seed: 1 });
  const named = new Set();
  for (let seat = 0; seat !== null; seat = table.toAct) {
    for (const move of cf.CARDS.flatMap((card) => [`eat ${card}`, `discard ${card}`])) {
      if (table.legalMoves(seat).includes(move)) continue;
      assert.throws(
        () => table.play(seat, move),
        (error) => Boolean(named.add(error.fault)),
      );
    }
    table.play(seat, table.defaultMove(seat));
  }
  assert.ok(named.delete(null) && named.size > 0);
  for (const key of named) assert.ok(cf.faults().some(({ fault }) => fault === key));
});

test("a claimed win scores again, and a changed result is noticed", () => {
  for (const { expect, ...record } of cases("pots")) {
    const table = cf.Table.fromRecord(record);
    const win = table.claimedWin;
    assert.equal(win === null, expect.seat === null);
    const score = win && cf.score(win.hand, win.card, { ...win.occasion, rules: table.rules });
    assert.deepEqual(score?.cuoc ?? null, expect.cuoc);
    const saved = table.record({ result: true });
    saved.result.payments[0]++;
    assert.deepEqual(cf.Table.fromRecord(saved).discrepancies, ["payments"]);
  }
});

test("a server's own data keeps its digits as text, however long it is", () => {
  const match = new cf.Match({ seed: 1 });
  match.table.setData(`{"id": 9007199254740993, "note": "${"ắ".repeat(80_000)}"}`);
  const { table } = cf.Match.fromRecord(match.recordJson());
  assert.match(table.recordJson(), /^\{"id":9007199254740993,"note":"ắ{80000}"/);
});

test("a table stays with its round, and a copy plays on by itself", () => {
  const match = new cf.Match({ seed: 1 });
  const first = match.table;
  playOut(first.copy());
  assert.throws(() => match.nextRound(), cf.ChanError);
  assert.equal(match.table, first);
  const { payments } = playOut(first).result;
  const deck = cf.parseCards(first.record().deck);
  const second = match.nextRound({ rules: "san_dinh", deck });
  assert.deepEqual([match.round, match.totals, first.result.payments], [1, payments, payments]);
  assert.deepEqual([second.result, second.record().deck], [null, first.record().deck]);
  assert.deepEqual(match.rules.toJSON(), new cf.Rules("san_dinh").toJSON());
  assert.deepEqual([second.holds, second.hand(0).cards], [0, second.view(0).hand]);
});
