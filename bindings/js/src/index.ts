/// <reference lib="esnext.disposable" preserve="true" />
import * as api from "./api.js";
import { learnCards } from "./cards.js";
import { c, start } from "./engine.js";
import { INTERFACE } from "./header.js";

export type { Seed, Style } from "./arguments.js";
export type { GroupSets, Hands, Occasions, Scores } from "./batch.js";
export type { Bot, BotKind, SearchOptions } from "./bots.js";
export type { Card, CardLike, CardsLike } from "./cards.js";
export { ChanError, type ErrorCode } from "./errors.js";
export type * from "./formats.js";
export type { Arrangement, Groups, Hand, HandLike } from "./hand.js";
export type { Match, MatchOptions } from "./match.js";
export type { Room, RoomOptions } from "./room.js";
export type { Rules, RulesLike } from "./rules.js";
export type { Occasion, Score, Source } from "./score.js";
export type { ClaimedWin, Table, TableOptions } from "./table.js";

export type Chanfast = typeof api;
/** The address of chanfast.wasm, or its bytes. */
export type Wasm = string | { href: string } | ArrayBuffer | Uint8Array;

async function read(wasm: Wasm): Promise<BufferSource> {
  if (typeof wasm !== "string" && !("href" in wasm)) return wasm as BufferSource;
  const address = typeof wasm === "string" ? wasm : wasm.href;
  if (address.startsWith("file:") && "process" in globalThis) {
    const files = "node:fs/promises"; // Not a literal, which bundlers for browsers would follow.
    const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ files);
    return readFile(new URL(address));
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} could not be loaded: status ${response.status}`);
  return response.arrayBuffer();
}

async function loadFrom(wasm: Wasm): Promise<Chanfast> {
  await start(await WebAssembly.compile(await read(wasm)));
  if (c.interface() < INTERFACE) throw new Error("chanfast.wasm is older than this package");
  learnCards();
  return api;
}

let loading: Promise<Chanfast> | null = null;

/** Starts the engine, once. By default chanfast.wasm is found beside this module. */
export function load(wasm?: Wasm): Promise<Chanfast> {
  loading ??= loadFrom(wasm ?? new URL("chanfast.wasm", import.meta.url)).catch((error) => {
    loading = null;
    throw error;
  });
  return loading;
}
