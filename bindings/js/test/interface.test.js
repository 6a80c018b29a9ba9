// The package against chanfast.h, against its own types and against its page.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { cases, cf, inCheckout, playOut, python, read, WAITING } from "./support.js";

const LEFT_OUT = {
  batch_pack: "it would hold memory that only a free could give back",
  packed_free: "as above",
  table_play: "moves are text, which table_answer takes",
  move_parse: "as above",
  call_is_right: "call_judge does the same",
  KEY_STATUS: "these keys come from the header",
  KEY_SOURCE: "as above",
  KEY_CUOC: "as above",
};

const header = read("src/cpp/capi/include/chanfast.h").replace(/\/\*.*?\*\/|#.*?$/gms, "");
const declared = (pattern) => [...new Set([...header.matchAll(pattern)].map(([, name]) => name))];
const installed = (name) => readFileSync(`node_modules/chanfast/${name}`);
const source = readdirSync("node_modules/chanfast")
  .filter((name) => name.endsWith(".js") && name !== "header.js")
  .map(installed)
  .join("\n");

test("every function of the C interface is offered or listed as left out", () => {
  const functions = declared(/chanfast_(\w+)\(/g);
  assert.deepEqual(
    functions.filter((name) => !new RegExp(`\\bc\\.${name}\\b`).test(source)).sort(),
    Object.keys(LEFT_OUT)
      .filter((name) => name === name.toLowerCase())
      .sort(),
  );
});

test("every code of the C interface is offered or listed as left out", () => {
  const moves = new Set(cases("rounds").flatMap((line) => line.expect.legal.join().split(/[ ,]/)));
  const [sources, cuoc, statuses] = python(
    "answer = [list(cf.Source), list(cf.Cuoc), cf._types.CODES]",
  );
  assert.deepEqual([cf.SOURCES, cf.CUOC, cf.STATUSES], [sources, cuoc, statuses]);
  const families = {
    SOURCE: (key) => cf.SOURCES.includes(key),
    CUOC: (key) => cf.CUOC.includes(key),
    MOVE: (key) => moves.has(key),
    STYLE: (key) => cf.formatCards("c", key),
    BOT: (key) => new cf.Bot(key),
  };
  const isOffered = (name) => {
    const [, family, key = ""] = /([A-Z]+)_?(.+)?/.exec(name);
    return (
      [...cf.STATUSES, "buffer_too_small", "out_of_memory", "internal"].includes(
        name.toLowerCase(),
      ) ||
      new RegExp(`\\b(${name}|${family}\\.${key.toLowerCase() || "-"})\\b`).test(source) ||
      families[family]?.(key.toLowerCase())
    );
  };
  assert.deepEqual(
    declared(/CHANFAST_(\w+)/g).filter((name) => !isOffered(name)),
    Object.keys(LEFT_OUT).filter((name) => name !== name.toLowerCase()),
  );
});

test("the package is this release, and under 300 KB gzipped", (context) => {
  assert.equal(cf.version(), JSON.parse(installed("package.json")).version);
  // Each file by itself, as a page with no bundler fetches them.
  const files = readdirSync("node_modules/chanfast").filter((name) => /\.(js|wasm)$/.test(name));
  const size = files.reduce((sum, name) => sum + gzipSync(installed(name)).length, 0);
  context.diagnostic(`${size} bytes gzipped`);
  assert.ok(files.includes("chanfast.wasm") && size < 300_000);
});

test("it has the card faces", () => {
  const faces = readFileSync(new URL(import.meta.resolve("chanfast/faces.svg")), "utf8");
  assert.equal(faces, python("answer = cf.svg.faces()"));
});

const examples = [...read("docs/javascript.md").matchAll(/^```js\n(.*?)^```/gms)]
  .map(([, code]) => code)
  .join("\n");

test("the examples of its page print what they say", () => {
  writeFileSync("examples.js", examples);
  const said = [...examples.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, line]) => line);
  const printed = execFileSync(process.execPath, ["examples.js"], { encoding: "utf8" });
  assert.ok(said.length > 0);
  assert.deepEqual(printed.trimEnd().split("\n"), said);
});

test("its types fit those examples and all that the engine writes, and catch a mistake", () => {
  const pictures = { do: { name: "chùa đổ", wins_on: "9w", laid: ["5v"], points: [20, 17] } };
  const match = new cf.Match({ rules: { preset: "online", pictures, pot_ante: 2 }, seed: 1 });
  const advice = cf.advise(match.table, match.table.toAct, { rollouts: 10 });
  playOut(match.table);
  const rounds = [...cases("rounds"), ...cases("pots")].filter((_, i) => i % 12 === 0);
  const tables = [match.table, new cf.Table({ seed: 1 }), ...rounds.map(cf.Table.fromRecord)];
  const room = new cf.Room(new cf.Match({ rules: "online", seed: 1 }));
  const values = {
    Update: room.tick(100),
    RoomState: room.state(room.match.players[room.match.table.view(null).dealer]),
    SavedRoom: room.record(),
    "View[]": tables.map((table) => table.view(null)),
    "SeatView[]": tables.map((table) => table.view(0)),
    "TableEvent[]": tables.flatMap((table) => table.events(0)),
    RoundRecord: match.table.record({ result: true }),
    SavedMatch: match.record(),
    SavedRules: match.rules,
    "CallableCuoc[]": match.rules.callableCuoc(),
    "FaultDescription[]": cf.faults(),
    "Advice[]": advice,
    Audit: cf.score(WAITING, "9w", { source: "own_draw" }).audit("chi"),
  };
  const lines = Object.entries(values).map(
    ([type, value]) => `(${JSON.stringify(value, null, 1)}) satisfies import("chanfast").${type};`,
  );
  const mistake = '// @ts-expect-error\ncf.score("", null, { source: "stock" });';
  writeFileSync("typed.ts", [examples, ...lines, mistake].join("\n"));
  const tsc = inCheckout("bindings/js/node_modules/.bin/tsc");
  const options = [
    "--noEmit",
    "--strict",
    "--target",
    "es2022",
    "--module",
    "nodenext",
    "typed.ts",
  ];
  const { status, stdout } = spawnSync(tsc, options, { encoding: "utf8" });
  assert.equal(status, 0, stdout.slice(0, 3000));
});
