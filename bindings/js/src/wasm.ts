// Finding chanfast.wasm, which bundlers move or leave behind, and compiling it.
import { typeOf, wrongType } from "./errors.js";

/** chanfast.wasm: its address as text or a URL, its path, its bytes, or a `WebAssembly.Module`. */
export type Wasm = string | object;

/** Only in a CommonJS bundle, which has no `import.meta.url`. */
declare const __filename: string | undefined;

const MAGIC = [0x00, 0x61, 0x73, 0x6d];
const ADVICE = `Tell load() where it is:
  Vite:     import wasm from "chanfast/chanfast.wasm?url"; await load(wasm);
  esbuild:  import wasm from "chanfast/chanfast.wasm"; await load(wasm);
            and build with --loader:.wasm=binary --target=es2022
  Others:   copy node_modules/chanfast/chanfast.wasm, and pass its address or its path.`;

const inNode = () =>
  Boolean((globalThis as { process?: { versions?: { node?: string } } }).process?.versions?.node);

/** The name is not a literal, which bundlers for browsers would follow. */
const fromNode = (name: string) => import(/* webpackIgnore: true */ /* @vite-ignore */ name);

async function read(address: string): Promise<BufferSource> {
  if (inNode() && !/^(https?|data|blob):/i.test(address)) {
    const { readFile } = await fromNode("node:fs/promises");
    return readFile(/^file:/i.test(address) ? new URL(address) : address);
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} could not be loaded: status ${response.status}`);
  return response.arrayBuffer();
}

function compileBytes(source: BufferSource, name: string): Promise<WebAssembly.Module> {
  const bytes = ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);
  // A server may answer with its fallback page for a file that it lacks.
  if (MAGIC.some((byte, i) => bytes[i] !== byte)) throw new Error(`${name} is not WebAssembly`);
  return WebAssembly.compile(source);
}

/** @internal */
export async function compile(wasm: Wasm): Promise<WebAssembly.Module> {
  if (typeOf(wasm) === "WebAssembly.Module") return wasm;
  if (typeOf(wasm) === "ArrayBuffer" || ArrayBuffer.isView(wasm)) {
    return compileBytes(wasm as BufferSource, "what load() was given");
  }
  const address = typeof wasm === "string" ? wasm : (wasm as Partial<URL>).href;
  if (typeof address === "string") return compileBytes(await read(address), address);
  throw wrongType("wasm", "an address, a path, bytes or a WebAssembly.Module", wasm);
}

/** Vite's build and webpack know this very expression, and bring the file along. */
function besideThisModule(): string {
  const { href } = new URL("chanfast.wasm", import.meta.url);
  // Vite's dev server serves a copy of the JavaScript alone, from its cache.
  return href.replace(
    /\/node_modules\/\.vite\/deps\/(?=chanfast\.wasm)/,
    "/node_modules/chanfast/",
  );
}

/** Where Node would find a file for this module, which may by now be part of a bundle. */
async function resolved(name: string): Promise<string> {
  const { createRequire } = await fromNode("node:module");
  return createRequire(import.meta.url ?? __filename).resolve(name);
}

/** @internal */
export async function findWasm(): Promise<WebAssembly.Module> {
  const inFiles = ["./chanfast.wasm", "chanfast/chanfast.wasm"].map((name) => () => resolved(name));
  let cause: Error | undefined;
  for (const place of [besideThisModule, ...(inNode() ? inFiles : [])]) {
    try {
      return await compile(await place());
    } catch (error) {
      if (error instanceof WebAssembly.CompileError) throw error; // It is there, but cannot run here.
      cause = error as Error;
    }
  }
  throw new Error(`chanfast.wasm was not found. ${ADVICE}`, { cause });
}
