// The WebAssembly module, and how values get in and out of its memory.
//
// Each `get` function, and `call`, takes a callback that makes one C call, and gives it that call's
// last arguments. What the callback reserves or puts lasts until it has been answered.
import { ChanError, type ErrorCode } from "./errors.js";
import type { Saying } from "./formats.js";
import { type Functions, KEY, LAYOUT, NONE, STATUS } from "./header.js";

interface Exports {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(pointer: number): void;
  _initialize(): void;
}

/** The functions of chanfast.h, without their prefix. */
export let c: Functions;
/** The module's memory. Reserving may replace these, so reserve before naming them. */
export let bytes: Uint8Array<ArrayBuffer>;
export let view: DataView;
/** The chanfast_error that every call is given. */
export let errorAt: number;

export const NULL = 0;
/** Enough for a chunk of a batch. Anything that does not fit goes on the heap. */
const SCRATCH_SIZE = 1 << 19;
/** Past every limit of the engine, so that it need not be copied to be refused. */
const LONGEST_TEXT = 1 << 21;
const USUAL_OUTPUT_SIZE = 1 << 16;

const encoder = new TextEncoder();
const decoder = new TextDecoder();
const cleanups: (() => void)[] = [];
let runtime: Exports;
let scratchTop: number;
let scratchEnd: number;

function watchMemory(): void {
  bytes = new Uint8Array(runtime.memory.buffer);
  view = new DataView(runtime.memory.buffer);
}

const UNSUPPORTED = 52;
const imports = {
  env: { emscripten_notify_memory_growth: watchMemory },
  wasi_snapshot_preview1: {
    random_get(at: number, size: number): number {
      crypto.getRandomValues(bytes.subarray(at, at + size));
      return 0;
    },
    environ_sizes_get(countAt: number, sizeAt: number): number {
      view.setUint32(countAt, 0);
      view.setUint32(sizeAt, 0);
      return 0;
    },
    environ_get: () => 0,
    // The C++ library may link these, but the engine has no files.
    fd_close: () => UNSUPPORTED,
    fd_seek: () => UNSUPPORTED,
    fd_write: () => UNSUPPORTED,
  },
};

export async function start(module: WebAssembly.Module): Promise<void> {
  const { exports } = await WebAssembly.instantiate(module, imports);
  runtime = exports as unknown as Exports;
  c = Object.fromEntries(
    Object.entries(exports).map(([name, value]) => [name.replace("chanfast_", ""), value]),
  ) as unknown as Functions;
  watchMemory();
  runtime._initialize();
  errorAt = runtime.malloc(LAYOUT.error.size);
  scratchTop = runtime.malloc(SCRATCH_SIZE);
  scratchEnd = scratchTop + SCRATCH_SIZE;
}

/** Runs `work`, and then gives back all that it reserved. */
export function scope<T>(work: () => T): T {
  const top = scratchTop;
  const owed = cleanups.length;
  try {
    return work();
  } finally {
    scratchTop = top;
    while (cleanups.length > owed) cleanups.pop()?.();
  }
}

/** Frees a pointer when the scope ends. */
export function temporary(pointer: number, free: (pointer: number) => void): number {
  cleanups.push(() => free(pointer));
  return pointer;
}

/** Memory that is not cleared, aligned for any type. */
export function reserve(size: number): number {
  if (size <= scratchEnd - scratchTop) {
    const at = scratchTop;
    scratchTop += (size + 7) & ~7;
    return at;
  }
  const at = size < 2 ** 31 ? runtime.malloc(size) : NULL;
  if (at === NULL) throw new ChanError("out_of_memory", `there is no room for ${size} bytes`);
  return temporary(at, runtime.free);
}

export function put(source: Uint8Array | null): number {
  if (source === null) return NULL;
  const at = reserve(source.length);
  bytes.set(source, at);
  return at;
}

export function putText(text: string): number {
  if (text.length > LONGEST_TEXT) {
    throw new ChanError("too_large", `the text is over ${LONGEST_TEXT} characters long`);
  }
  const nul = text.indexOf("\0");
  if (nul >= 0) {
    const position = [...text.slice(0, nul)].length;
    const why = { position, reason: "stray_sign", particulars: { word: "\\0", position } };
    throw new ChanError("malformed", `the text has a NUL at position ${position}`, why);
  }
  const most = 3 * text.length;
  const at = reserve(most + 1);
  bytes[at + encoder.encodeInto(text, bytes.subarray(at, at + most)).written] = 0;
  return at;
}

export function putSeed(seed: bigint | null): number {
  if (seed === null) return NULL;
  const at = reserve(8);
  view.setBigUint64(at, seed, true);
  return at;
}

export const int32At = (at: number): number => view.getInt32(at, true);
export const int64At = (at: number): number => view.getUint32(at, true) + int32At(at + 4) * 2 ** 32;
export const textAt = (at: number): string =>
  decoder.decode(bytes.subarray(at, bytes.indexOf(0, at)));

const statusKeys = new Map<number, string>(
  Object.entries(STATUS).map(([key, code]) => [code, key]),
);

/** Throws what `errorAt` says, unless the status is OK. */
export function check(status: number): void {
  if (status === STATUS.ok) return;
  const unlessNone = (number: number) => (number === NONE ? null : number);
  const fault = int32At(errorAt + LAYOUT.error.fault);
  throw new ChanError(statusKeys.get(status) as ErrorCode, textAt(errorAt + LAYOUT.error.message), {
    ...(status > 0 && getJson<Saying>((...out) => c.error_describe(errorAt, ...out))),
    row: unlessNone(int64At(errorAt + LAYOUT.error.row)),
    position: unlessNone(int64At(errorAt + LAYOUT.error.position)),
    fault: fault === NONE ? null : getText((...out) => c.key(KEY.fault, fault, ...out)),
  });
}

export function call(run: (error: number) => number): void {
  scope(() => check(run(errorAt)));
}

type Fill = (out: number, error: number) => number;
type FillBuffer = (buffer: number, capacity: bigint, needed: number, error: number) => number;

/** One output of `size` bytes, which `read` turns into a value. */
export function get<T>(size: number, fill: Fill, read: (at: number) => T): T {
  return scope(() => {
    const at = reserve(size);
    check(fill(at, errorAt));
    return read(at);
  });
}

/** An output that is a pointer, or a number of any width that is not negative. */
export function getNumber(fill: Fill): number {
  const cleared: Fill = (at, error) => {
    view.setFloat64(at, 0);
    return fill(at, error);
  };
  return get(8, cleared, int64At);
}

function getBuffer<T>(size: number, fill: FillBuffer, read: (at: number, count: number) => T): T {
  return scope(() => {
    const neededAt = reserve(8);
    for (let room = Math.floor(USUAL_OUTPUT_SIZE / size); ; room = int64At(neededAt)) {
      const at = reserve(room * size);
      const status = fill(at, BigInt(room), neededAt, errorAt);
      if (status === STATUS.buffer_too_small) continue;
      check(status);
      return read(at, int64At(neededAt));
    }
  });
}

export function getItems<T>(size: number, fill: FillBuffer, read: (at: number) => T): T[] {
  return getBuffer(size, fill, (at, count) => {
    const items = [];
    for (let i = 0; i < count; i++) items.push(read(at + i * size));
    return items;
  });
}

export function getText(fill: FillBuffer): string {
  return getBuffer(1, fill, (at, count) => decoder.decode(bytes.subarray(at, at + count - 1)));
}

export function getJson<T>(fill: FillBuffer): T {
  return JSON.parse(getText(fill));
}
