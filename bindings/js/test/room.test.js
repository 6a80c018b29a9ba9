// The room's own promises are tested in Python.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { cf, inCheckout, python } from "./support.js";

const newMatch = () => new cf.Match({ rules: "online", seed: 1, players: ["dũng", "b"] });

function parkEverything() {
  for (let i = 0; i < 4200; i++) new cf.Table({ seed: 1 });
}

test("a round on the clock is as in Python, however often the room is parked", () => {
  const match = newMatch();
  const { table } = match;
  const room = new cf.Room(match, { now: 0.25, hold: 1.5, bots: ["b"], standIn: "greedy" });
  const paid = [...room.enter("dũng", 1).transfers];
  assert.deepEqual(room.enter(null, 1).changed, [null]);
  for (let ticks = 0; room.inPlay; ticks++) {
    if (ticks % 20 === 0) parkEverything();
    paid.push(...room.tick(room.wakeAt).transfers);
  }
  const expected = python(`
match = cf.Match("online", seed=1, players=["dũng", "b"])
room = cf.Room(match, 0.25, hold=1.5, bots=["b"], stand_in="greedy")
room.enter("dũng", 1), room.enter(None, 1)
while room.in_play: room.tick(room.wake_at)
answer = room.state("dũng")`);
  assert.deepEqual(room.state("dũng"), expected);
  assert.equal(room.match, match);
  assert.deepEqual([room.transfers, match.transfers, room.wakeAt], [paid, paid, null]);

  room.ready("dũng", 1e4);
  room.tick(1e4);
  assert.deepEqual(
    [match.round, match.table.result, table.result],
    [1, null, expected.view.result],
  );
  room.exit("dũng", 1e4);
  room.leave("dũng", 1e4);
  room.sit("lan", 1e4);
  assert.deepEqual(match.nextPlayers.toSorted(), ["b", "lan"]);
  assert.equal(room.close(1e4).transfers[0].reason, "refund");
});

test("the table of a room's match stays the current one until the room deals", () => {
  const room = new cf.Room(newMatch(), { gather: true });
  const { table } = room.match;
  room.tick(1);
  parkEverything();
  room.enter("dũng", 1);
  room.ready("dũng", 1);
  room.tick(100);
  assert.equal(room.match.table, table);
  assert.ok(table.events(null).length > 1);
});

test("a room is saved with its choices, which by default are Python's", () => {
  const usual = python('answer = cf.Room(cf.Match(players=["dũng", "b"])).record()["room"]');
  assert.deepEqual(new cf.Room(newMatch()).record().room, usual);
  const room = new cf.Room(newMatch(), { grace: 3, gather: true });
  assert.deepEqual(cf.Room.fromRecord(room.recordJson()).record(), room.record());
  const resumed = cf.Room.fromRecord(room.record(), 50);
  assert.deepEqual([resumed.wakeAt, resumed.state(null).view], [53, null]);
  assert.deepEqual(resumed.match.record(), room.match.record());
});

test("bad input to a room changes nothing", () => {
  const room = new cf.Room(newMatch(), { now: 1 });
  const before = room.recordJson();
  assert.throws(() => room.tick(0), { code: "bad_argument" });
  assert.throws(() => room.tick(Number.NaN), { code: "bad_argument" });
  assert.throws(() => room.play("dũng", "draw", 7, 2), { code: "stale_prompt" });
  assert.throws(() => new cf.Room(newMatch(), { holds: 1 }), { code: "bad_argument" });
  for (const call of [() => room.tick("2"), () => room.state(), () => new cf.Room({})]) {
    assert.throws(call, TypeError);
  }
  assert.equal(room.recordJson(), before);
});

test("the table service on its page plays, pays and survives a restart", () => {
  const check = inCheckout("tests/embedding/table_service.py");
  execFileSync(process.env.CHANFAST_PYTHON, [check, "javascript.md", "."]);
});
