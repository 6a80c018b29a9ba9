/// <reference lib="esnext.disposable" preserve="true" />
import * as api from "./api.js";
import { learnCards } from "./cards.js";
import { c, start } from "./engine.js";
import { INTERFACE } from "./header.js";
import { compile, findWasm, type Wasm } from "./wasm.js";

export type { Seed, Style } from "./arguments.js";
export type { GroupSets, Hands, Occasions, Scores } from "./batch.js";
export type { Bot, BotKind, SearchOptions } from "./bots.js";
export type { Card, CardLike, CardsLike } from "./cards.js";
export { ChanError, type ErrorCode } from "./errors.js";
export type * from "./formats.js";
export type { Arrangement, Discard, DiscardOptions, Groups, Hand, HandLike } from "./hand.js";
export type { Match, MatchOptions } from "./match.js";
export type { Claim, Language, Subject, VoiceOptions } from "./phrases.js";
export type { Room, RoomOptions } from "./room.js";
export type { Rules, RulesLike } from "./rules.js";
export type { Occasion, Score, Source } from "./score.js";
export type { ClaimedWin, Table, TableOptions } from "./table.js";
export type { Wasm } from "./wasm.js";

export type Chanfast = typeof api;

async function loadFrom(wasm?: Wasm): Promise<Chanfast> {
  await start(await (wasm == null ? findWasm() : compile(wasm)));
  if (c.interface() !== INTERFACE) throw new Error("chanfast.wasm is of another release");
  learnCards();
  return api;
}

let loading: Promise<Chanfast> | null = null;

/** Starts the engine, once. By default it finds chanfast.wasm for itself. */
export function load(wasm?: Wasm): Promise<Chanfast> {
  loading ??= loadFrom(wasm).catch((error) => {
    loading = null;
    throw error;
  });
  return loading;
}
