import { asCode, asFlag, asOptions, asStyle, asText, type Style } from "./arguments.js";
import { asCard, type CardLike } from "./cards.js";
import {
  bytes,
  c,
  check,
  errorAt,
  get,
  getJson,
  getNumber,
  getText,
  int32At,
  put,
  putText,
  reserve,
  scope,
} from "./engine.js";
import type { Audit, Cuoc, SavedRules } from "./formats.js";
import { type HandLike, putHand } from "./hand.js";
import type { Handle } from "./handles.js";
import { CUOC, CUOC_HOUSE, LAYOUT, NO_CARD, SOURCE } from "./header.js";
import { asRules, type RulesLike, rulesAt } from "./rules.js";

export type Source = keyof typeof SOURCE;

/** How a win came about. The flags say what the cards cannot. */
export interface Occasion {
  source: Source;
  /** The seat won the round before. */
  thong?: boolean;
  /** No stock card was drawn before the winning card. */
  diaU?: boolean;
  /** The seat was dealt no chắn. */
  phaThien?: boolean;
}

/** @internal */
export const SCORE_OPTIONS = ["source", "thong", "diaU", "phaThien", "rules"] as const;

const builtInKeys = Object.keys(CUOC);

function keyOf(code: number, rules: Handle | null): string {
  if (code < CUOC_HOUSE) return builtInKeys[code];
  return houseKeys(rules)[code - CUOC_HOUSE];
}

function codeOf(key: string, rules: Handle | null): number {
  const code = builtInKeys.indexOf(key);
  return code >= 0 ? code : CUOC_HOUSE + houseKeys(rules).indexOf(key);
}

function houseKeys(rules: Handle | null): string[] {
  const fields = getJson<SavedRules>((...out) => c.rules_save(rulesAt(rules), ...out));
  return Object.keys(fields.pictures ?? {});
}

function cuocAt(at: number, rules: Handle | null): Cuoc {
  const cuoc: Cuoc = {};
  // Nearly all counts are 0, so they are read four at a time.
  for (let first = 0; first < LAYOUT.call.size; first += 4) {
    for (let code = first, counts = int32At(at + first); counts !== 0; code++, counts >>>= 8) {
      if (counts & 0xff) cuoc[keyOf(code, rules)] = counts & 0xff;
    }
  }
  return cuoc;
}

/** @internal */
export let rulesOf: (score: Score) => Handle | null;

/** Some cước, and what they are worth under some rules. */
export class Score {
  /** Each cước by its key, with how often it counts. */
  readonly cuoc: Readonly<Cuoc>;
  readonly base: number;
  readonly ga: number;
  readonly total: number;
  readonly #rules: Handle | null;

  static {
    rulesOf = (score) => score.#rules;
  }

  /** @internal */
  constructor(at: number, rules: Handle | null) {
    this.cuoc = cuocAt(at + LAYOUT.score.call, rules);
    this.base = int32At(at + LAYOUT.score.base);
    this.ga = int32At(at + LAYOUT.score.ga);
    this.total = int32At(at + LAYOUT.score.total);
    this.#rules = rules;
  }

  /** Whether a call is right for a win that holds these cước. */
  allows(call: string): boolean {
    return this.#judge(call).right;
  }

  /** A call as a table would read and price it for this win, right or not. */
  judge(call: string): Score {
    return this.#judge(call).score;
  }

  /** What a call comes to for this win, for a seat with no fault. */
  audit(call: string): Audit {
    const text = asText(call, "a call");
    return getJson((...out) =>
      c.call_audit(putText(text), this.#putCall(), rulesAt(this.#rules), ...out),
    );
  }

  format(style: Style = "vi"): string {
    const code = asStyle(style);
    return getText((...out) => c.call_format(this.#putCall(), rulesAt(this.#rules), code, ...out));
  }

  toString(): string {
    return this.format();
  }

  #putCall(): number {
    const call = new Uint8Array(LAYOUT.call.size);
    for (const [key, count] of Object.entries(this.cuoc)) call[codeOf(key, this.#rules)] = count;
    return put(call);
  }

  #judge(call: string): { right: boolean; score: Score } {
    const text = asText(call, "a call");
    return scope(() => {
      const at = reserve(LAYOUT.score.size);
      const right = getNumber((...out) =>
        c.call_judge(putText(text), this.#putCall(), rulesAt(this.#rules), at, ...out),
      );
      return { right: right === 1, score: new Score(at, this.#rules) };
    });
  }
}

/**
 * All that a win holds, or null where there is no win. `hand` is the 19 cards before it, or the 20
 * with `card` among the concealed ones. A win as dealt has null for its card.
 */
export function score(
  hand: HandLike,
  card: CardLike | null,
  options: Occasion & { rules?: RulesLike },
): Score | null {
  const { source, thong, diaU, phaThien, rules } = asOptions(options, SCORE_OPTIONS);
  const under = asRules(rules);
  return scope(() => {
    const handIn = putHand(hand);
    const id = card == null ? NO_CARD : asCard(card);
    const at = reserve(LAYOUT.occasion.size);
    bytes[at + LAYOUT.occasion.card] = id;
    bytes[at + LAYOUT.occasion.source] = asCode(source, "source", SOURCE);
    bytes[at + LAYOUT.occasion.thong] = asFlag(thong, "thong");
    bytes[at + LAYOUT.occasion.dia_u] = asFlag(diaU, "diaU");
    bytes[at + LAYOUT.occasion.pha_thien] = asFlag(phaThien, "phaThien");
    for (let i = LAYOUT.occasion.reserved; i < LAYOUT.occasion.size; i++) bytes[at + i] = 0;
    const out = reserve(LAYOUT.score.size);
    check(c.hand_score(handIn, at, rulesAt(under), out, errorAt));
    return int32At(out + LAYOUT.score.win) === 1 ? new Score(out, under) : null;
  });
}

/** What a call such as "chì, 2 tôm" is worth, whatever the hand. */
export function scoreCall(call: string, rules?: RulesLike): Score {
  const text = asText(call, "a call");
  const under = asRules(rules);
  return get(
    LAYOUT.call.size,
    (...out) => c.call_parse(putText(text), rulesAt(under), ...out),
    (callAt) =>
      get(
        LAYOUT.score.size,
        (...out) => c.call_score(callAt, rulesAt(under), ...out),
        (at) => new Score(at, under),
      ),
  );
}
