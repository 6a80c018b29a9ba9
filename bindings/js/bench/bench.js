// Each figure beside its target. Rivals take turns, each is given its fastest, and all must agree.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { gzipSync } from "node:zlib";
import { load } from "chanfast";
import { winsOfCounts, winsOfIds } from "./plain.js";

const TURNS = 25;

const cf = await load();
const python = spawn(process.env.CHANFAST_PYTHON, ["bench/native.py"], {
  stdio: ["pipe", "pipe", 2],
});
const lines = createInterface(python.stdout)[Symbol.asyncIterator]();
await lines.next();

const inPython = (name) => async () => {
  python.stdin.write(`${name}\n`);
  return JSON.parse((await lines.next()).value);
};

const inNode = (work) => () => {
  work();
  const start = process.hrtime.bigint();
  const answer = work();
  const time = Number(process.hrtime.bigint() - start);
  return [time, typeof answer === "number" ? answer : answer.reduce((a, b) => a + b)];
};

/** Nanoseconds an item for each rival. */
async function race(items, ...rivals) {
  const best = rivals.map(() => Infinity);
  const answers = new Set();
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [i, rival] of rivals.entries()) {
      const [time, answer] = await rival();
      best[i] = Math.min(best[i], time / items);
      answers.add(answer);
    }
  }
  assert.equal(answers.size, 1);
  return best;
}

function report(label, figure, { most, least } = {}) {
  const target = most ? `at most ${most}` : least ? `at least ${least}` : "";
  const missed = figure > most || figure < least ? "  MISSED" : "";
  console.log(`${label.padEnd(52)}${figure.toFixed(2).padStart(9)}  ${target}${missed}`.trimEnd());
}

const wasm = readFileSync(new URL(import.meta.resolve("chanfast/chanfast.wasm")));
report("chanfast.wasm, KB gzipped", gzipSync(wasm).length / 1000, { most: 300 });

const wins = JSON.parse(readFileSync("wins.json", "utf8"));
function scoreAll() {
  let total = 0;
  for (const [hand, card, source] of wins) total += cf.score(hand, card, { source }).total;
  return total;
}
const [scoring, scoringInPython] = await race(wins.length, inNode(scoreAll), inPython("score"));
report("score from text, ns", scoring);
report("  × Python", scoring / scoringInPython, { most: 4 });

const real = { cards: readFileSync("counts.bin"), columns: 25, melds: readFileSync("melds.bin") };
const rows = real.cards.length / 25;
for (const [label, name, hands, plain, targets] of [
  ["played wins as counts and melds", "counts", real, winsOfCounts, [{ least: 5 }, { most: 2 }]],
  ["deals as ids", "ids", cf.batch.deal(rows, { seed: 1 }), winsOfIds, []],
]) {
  const rivals = [inNode(() => cf.batch.isWin(hands)), inNode(() => plain(hands)), inPython(name)];
  const [ours, loop, portable] = await race(rows, ...rivals);
  report(`batch.isWin on ${label}, ns`, ours);
  report("  × as fast as plain JavaScript", loop / ours, targets[0]);
  report("  × the native portable kernel", ours / portable, targets[1]);
}
python.stdin.end();

for (const count of [1000, 20_000]) {
  const tables = Array.from({ length: count }, (_, seed) => new cf.Table({ seed }));
  const start = performance.now();
  const laps = 100_000 / count / 5;
  let moves = 0;
  for (let lap = 0; lap < Math.max(laps, 3); lap++) {
    for (const table of tables) {
      const seat = table.toAct;
      if (seat === null) continue;
      table.play(seat, table.defaultMove(seat));
      for (let viewer = 0; viewer < 4; viewer++) table.view(viewer);
      moves++;
    }
  }
  const time = ((performance.now() - start) * 1000) / moves;
  report(`a move and four views among ${count} tables, µs`, time);
}
