import type { Saying } from "./formats.js";
import type { STATUS } from "./header.js";

export type ErrorCode = Exclude<keyof typeof STATUS, "ok" | "buffer_too_small">;

/** Bad input. Programs should test `code`, which is stable; the message is for people. */
export class ChanError extends Error {
  override readonly name = "ChanError";
  readonly code: ErrorCode;
  /** The cause within `code`, and as stable. It is "other" where no player is at fault. */
  readonly reason: string;
  /** What the reason mentions, such as the `card`, the `count` or the `word`. */
  readonly particulars: Saying["particulars"];
  /** The first bad row of a batch, from 0. */
  readonly row: number | null;
  /** Where in a text the trouble starts, in characters from 0. */
  readonly position: number | null;
  /** The key of the fault for which a move was refused. */
  readonly fault: string | null;

  constructor(
    code: ErrorCode,
    message: string,
    details: Partial<Pick<ChanError, "reason" | "particulars" | "row" | "position" | "fault">> = {},
  ) {
    super(message);
    this.code = code;
    this.reason = details.reason ?? "other";
    this.particulars = details.particulars ?? {};
    this.row = details.row ?? null;
    this.position = details.position ?? null;
    this.fault = details.fault ?? null;
  }

  /** What a client needs to `explain` it. */
  toJSON(): Saying & { code: ErrorCode; message: string } {
    const { code, message, reason, particulars } = this;
    return { code, message, reason, particulars };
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
