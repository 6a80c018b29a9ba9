import type { STATUS } from "./header.js";

export type ErrorCode = Exclude<keyof typeof STATUS, "ok" | "buffer_too_small">;

/** Bad input. Programs should test `code`, which is stable; the message is for people. */
export class ChanError extends Error {
  override readonly name = "ChanError";
  readonly code: ErrorCode;
  /** The first bad row of a batch, from 0. */
  readonly row: number | null;
  /** Where in a text the trouble starts, in characters from 0. */
  readonly position: number | null;
  /** The key of the fault for which a move was refused. */
  readonly fault: string | null;

  constructor(
    code: ErrorCode,
    message: string,
    details: Partial<Pick<ChanError, "row" | "position" | "fault">> = {},
  ) {
    super(message);
    this.code = code;
    this.row = details.row ?? null;
    this.position = details.position ?? null;
    this.fault = details.fault ?? null;
  }
}

/** Such as "String", "Null" or "Uint8Array", whichever realm made the value. */
export function typeOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function typeError(message: string): TypeError {
  return Object.assign(new TypeError(message), { code: "wrong_type" });
}

export function wrongType(name: string, wanted: string, value: unknown): TypeError {
  return typeError(`${name} must be ${wanted}, not ${typeOf(value)}`);
}
