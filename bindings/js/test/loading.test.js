// Each way to load the installed package, by itself and through a bundler.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { buildSync } from "esbuild";
import { browse } from "./browser.js";
import { read } from "./support.js";

const WASM = "node_modules/chanfast/chanfast.wasm";
const IMPORT = 'import { load } from "chanfast";';
const answering = (argument = "") =>
  `load(${argument}).then((cf) => cf.scoreCall("chì, tôm").total, (error) => error.message)`;

const [VITE_LINE, ESBUILD_LINE] = [
  'import wasm from "chanfast/chanfast.wasm?url";',
  'import wasm from "chanfast/chanfast.wasm";',
];
const ESBUILD_FLAGS = { loader: { ".wasm": "binary" }, target: "es2022" };

/** A bundle that is run here has no node_modules to fall back on. */
const elsewhere = mkdtempSync(join(tmpdir(), "chanfast-"));
after(() => rmSync(elsewhere, { recursive: true }));
mkdirSync("bundles");

function node(...given) {
  const { status, stdout, stderr } = spawnSync(process.execPath, given, { encoding: "utf8" });
  assert.equal(status, 0, stderr);
  return stdout.trim();
}

function inNode(argument) {
  const files = 'import { readFileSync } from "node:fs"; import { pathToFileURL } from "node:url";';
  const program = `${IMPORT} ${files} console.log(await ${answering(argument)});`;
  return node("--input-type=module", "-e", program);
}

function bundle(outfile, contents, options) {
  const stdin = { contents: `${IMPORT} ${contents}`, resolveDir: "." };
  const { warnings } = buildSync({ stdin, outfile, bundle: true, ...options });
  assert.deepEqual(warnings, []);
  return outfile;
}

function assertAdvises(message) {
  assert.match(message, /^chanfast.wasm was not found/);
  for (const line of [VITE_LINE, ESBUILD_LINE, "--loader:.wasm=binary --target=es2022"]) {
    assert.ok(message.includes(line) && read("docs/javascript.md").includes(line), line);
  }
}

test("it loads from a path, a URL, bytes or a compiled module", () => {
  const bytes = `readFileSync("${WASM}")`;
  const ways = [
    `"${WASM}"`,
    `pathToFileURL("${WASM}").pathname`,
    `pathToFileURL("${WASM}")`,
    `pathToFileURL("${WASM}").href`,
    `Buffer.concat([Buffer.of(1), ${bytes}]).subarray(1)`,
    `new Uint8Array(${bytes}).buffer`,
    `new WebAssembly.Module(${bytes})`,
  ];
  for (const way of ways) assert.equal(inNode(way), "5", way);
});

test("anything else is refused by name", () => {
  assert.match(inNode('"missing.wasm"'), /no such file.*missing\.wasm/);
  assert.equal(inNode('"package.json"'), "package.json is not WebAssembly");
  assert.match(inNode("{}"), /^wasm must be an address, .* not Object$/);
});

test("a compiled module is enough for a host that compiles nothing and has no files", () => {
  const host = `import { readFileSync } from "node:fs";
    const wasm = new WebAssembly.Module(readFileSync("${WASM}"));
    WebAssembly.compile = globalThis.fetch = globalThis.process = undefined;`;
  const program = `${host} ${answering("wasm")}.then(console.log);`;
  assert.equal(node(bundle(join(elsewhere, "edge.cjs"), program, { platform: "node" })), "5");
});

test("CommonJS imports it, or requires it where Node can", () => {
  const ways = ['import("chanfast")'];
  if (process.features.require_module) ways.push('Promise.resolve(require("chanfast"))');
  for (const way of ways) {
    const program = `${way}.then(({ load }) => ${answering()}).then(console.log);`;
    assert.equal(node("--input-type=commonjs", "-e", program), "5");
  }
});

for (const [format, name] of Object.entries({ esm: "app.mjs", cjs: "app.cjs" })) {
  test(`an esbuild bundle for Node, as ${format}`, () => {
    const options = { platform: "node", format };
    const plain = `${answering()}.then(console.log);`;
    assert.equal(node(bundle(join("bundles", name), plain, options)), "5");

    const alone = join(mkdtempSync(join(elsewhere, format)), name);
    assertAdvises(node(bundle(alone, plain, options)));
    copyFileSync(WASM, join(alone, "../chanfast.wasm"));
    assert.equal(node(alone), "5");

    const told = `${ESBUILD_LINE} ${answering("wasm")}.then(console.log);`;
    bundle(join(elsewhere, name), told, { ...options, ...ESBUILD_FLAGS });
    assert.equal(node(join(elsewhere, name)), "5");
  });
}

const { browser, origin } = await browse("bundles");
const showing = (argument) => `${answering(argument)}.then((text) => document.body.append(text));`;
const pageOf = (script) => `<!doctype html><body><script type="module" src="${script}"></script>`;

async function shownAt(address) {
  const page = await browser.newPage();
  await page.goto(address);
  await page.waitForFunction(() => document.body.textContent.trim());
  const text = await page.textContent("body");
  await page.close();
  return text.trim();
}

test("an esbuild bundle for a browser must be told, and says how", async () => {
  writeFileSync("bundles/esbuild.html", pageOf("app.js"));
  bundle("bundles/app.js", showing(), { format: "esm" });
  assertAdvises(await shownAt(`${origin}/esbuild.html`));
  bundle("bundles/app.js", `${ESBUILD_LINE} ${showing("wasm")}`, ESBUILD_FLAGS);
  assert.equal(await shownAt(`${origin}/esbuild.html`), "5");
});

const VITE_PAGES = {
  plain: showing(),
  told: `${VITE_LINE} ${showing("wasm")}`,
  faces: `import faces from "chanfast/faces.svg?url";
    fetch(faces).then(async (got) => document.body.append((await got.text()).includes("card-24")));`,
};
for (const [name, program] of Object.entries(VITE_PAGES)) {
  writeFileSync(`${name}.html`, pageOf(`./${name}.js`));
  writeFileSync(`${name}.js`, `${IMPORT} ${program}`);
}
const input = Object.keys(VITE_PAGES).map((name) => `${name}.html`);

async function assertPagesWork(base) {
  const shown = [];
  for (const page of input) shown.push(await shownAt(`${base}${page}`));
  assert.deepEqual(shown, ["5", "5", "true"]);
}

for (const name of ["vite5", "vite7"]) {
  const vite = await import(name);
  const quiet = { configFile: false, logLevel: "error" };

  test(`the dev server of ${name}`, async (context) => {
    const server = await vite.createServer({
      ...quiet,
      server: { host: "127.0.0.1", watch: null },
      optimizeDeps: { entries: input, force: true },
    });
    context.after(() => server.close());
    await server.listen();
    await assertPagesWork(server.resolvedUrls.local[0]);
  });

  test(`a build by ${name}`, async () => {
    const build = { outDir: `bundles/${name}`, rollupOptions: { input } };
    await vite.build({ ...quiet, base: `/${name}/`, build });
    await assertPagesWork(`${origin}/${name}/`);
  });
}
