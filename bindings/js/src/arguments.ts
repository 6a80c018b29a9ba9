// Checks of what JavaScript lets through and WebAssembly would coerce, such as NaN for a seat.
//
// Reading an argument can run the caller's code, in a getter or in toJSON, and that may dispose of
// a table. So a function reads all its arguments before it fetches any pointer.
import { ChanError, type ErrorCode, typeError, typeOf, wrongType } from "./errors.js";
import { STYLE } from "./header.js";

/** From 0 to 2⁶⁴ − 1. Past 2⁵³ it must be a bigint. */
export type Seed = number | bigint;
export type Style = keyof typeof STYLE;

const MOST_INT32 = 2 ** 31 - 1;

export function asText(value: unknown, name: string): string {
  if (typeof value !== "string") throw wrongType(name, "a string", value);
  return value;
}

export function asInteger(
  value: unknown,
  name: string,
  least = 0,
  most = MOST_INT32,
  code: ErrorCode = "bad_argument",
): number {
  if (typeof value !== "number") throw wrongType(name, "a number", value);
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  const range = most === MOST_INT32 && value < most ? `${least} or more` : `${least} to ${most}`;
  throw new ChanError(code, `${name} must be a whole number, ${range}, not ${value}`);
}

export function asFlag(value: unknown, name: string): number {
  if (value != null && typeof value !== "boolean") throw wrongType(name, "a boolean", value);
  return value ? 1 : 0;
}

export function asSeed(value: unknown): bigint | null {
  if (value == null) return null;
  if (typeof value !== "bigint")
    return BigInt(asInteger(value, "seed", 0, Number.MAX_SAFE_INTEGER));
  if (BigInt.asUintN(64, value) === value) return value;
  throw new ChanError("bad_argument", "seed must be from 0 to 2 ** 64 - 1");
}

export function secretSeed(): bigint {
  return crypto.getRandomValues(new BigUint64Array(1))[0];
}

function refuseKey(name: string, key: string, known: readonly string[]): never {
  const shown = JSON.stringify(key.slice(0, 40));
  throw new ChanError("bad_argument", `${name} must be one of ${known.join(", ")}, not ${shown}`);
}

export function asCode(value: unknown, name: string, codes: Record<string, number>): number {
  const key = asText(value, name);
  const code = codes[key];
  return typeof code === "number" ? code : refuseKey(name, key, Object.keys(codes));
}

export const asStyle = (value: unknown): number => asCode(value, "style", STYLE);

export function asObject<T>(value: T, name: string): T {
  const isPlain = (value as object | null)?.constructor === Object || typeOf(value) === "Object";
  if (!isPlain) throw wrongType(name, "an object", value);
  return value;
}

/** A misspelt option would otherwise give a wrong answer in silence. */
export function asOptions<T extends object>(value: T, known: readonly (keyof T & string)[]): T {
  for (const key in asObject(value, "the options")) {
    if (!(known as readonly string[]).includes(key)) refuseKey("an option", key, known);
  }
  return value;
}

/** Whether JSON.stringify would drop a value, or write it as null or as an empty object. */
function isLostInJson(value: unknown): boolean {
  if (typeof value === "object") return /^(Map|Set)$/.test(typeOf(value));
  if (typeof value === "number") return !Number.isFinite(value);
  return typeof value === "function" || typeof value === "symbol" || typeof value === "bigint";
}

/** An object or an array, or its JSON as it stands. */
export function asJson(value: unknown, name: string): string {
  if (typeof value === "string") return value;
  const checked = (key: string, item: unknown) => {
    if (!isLostInJson(item)) return item;
    const what = typeof item === "number" ? item : `a ${typeOf(item)}`;
    const place = JSON.stringify(key.slice(0, 40));
    throw typeError(`JSON cannot hold ${what}, at ${place} in ${name}`);
  };
  const whole = Array.isArray(value) ? value : asObject(value, name);
  return asText(JSON.stringify(whole, checked), name);
}

/** The items of an array or a typed array. */
export function asList(value: unknown, name: string, most: number, code: ErrorCode): unknown[] {
  const isList = Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
  if (!isList) throw wrongType(name, "an array", value);
  const list = value as ArrayLike<unknown>;
  const { length } = list;
  if (length > most) throw new ChanError(code, `${name} may have ${most} items, not ${length}`);
  return Array.from({ length }, (_, i) => list[i]);
}
