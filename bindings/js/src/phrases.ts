// The engine's catalogue, which words the game for players.
import { asJson, asOptions, asText, type Style } from "./arguments.js";
import { asCard, CARDS, type CardLike } from "./cards.js";
import { c, getJson, getText, putText } from "./engine.js";
import { ChanError } from "./errors.js";
import type {
  Cuoc,
  MadeMove,
  Result,
  RoomState,
  Saying,
  TableEvent,
  Transfer,
  View,
} from "./formats.js";
import { Hand } from "./hand.js";
import { asRules, type RulesLike, rulesAt } from "./rules.js";
import { type Occasion, rulesOf, Score } from "./score.js";

export type Language = "en" | "vi";

export interface VoiceOptions {
  /** How cards are named. */
  style?: Style;
  /** By seat. A seat that has none goes by its number. */
  names?: readonly (string | null)[];
  /** The reader's seat. */
  you?: number | null;
  rules?: RulesLike;
}

/** A hand, and perhaps how it claims to win and what it calls. */
export interface Claim extends Partial<Occasion> {
  hand: Hand | string;
  card?: CardLike | null;
  call?: string;
}

/** A string is the key of a cước, a fault or a term. */
export type Subject =
  | ChanError
  | Result
  | TableEvent
  | View
  | RoomState
  | MadeMove
  | Transfer
  | Saying
  | Hand
  | Claim
  | Score
  | { cuoc: Cuoc; call?: string }
  | string;

function subjectJson(subject: Subject): string {
  if (typeof subject === "string") return JSON.stringify(subject);
  if (subject instanceof ChanError) return JSON.stringify(subject);
  if (subject instanceof Score) return JSON.stringify({ cuoc: subject.cuoc });
  if (subject instanceof Hand) return JSON.stringify({ hand: `${subject}` });
  const { hand, card, diaU, phaThien } = (subject ?? {}) as Claim;
  if (!(hand instanceof Hand || typeof hand === "string")) return asJson(subject, "the subject");
  const spelled = { hand: `${hand}`, card: card == null ? null : CARDS[asCard(card)] };
  return asJson({ dia_u: diaU, pha_thien: phaThien, ...subject, ...spelled }, "the subject");
}

/** An error, an event, a result, a hand or a term in a player's words, one fact to a line. */
export function explain(
  subject: Subject,
  language: Language = "en",
  options: VoiceOptions = {},
): string {
  const { rules, ...voice } = asOptions(options, ["style", "names", "you", "rules"]);
  const under = rules == null && subject instanceof Score ? rulesOf(subject) : asRules(rules);
  const what = subjectJson(subject);
  const how = asJson({ language: asText(language, "language"), ...voice }, "the options");
  return getText((...out) => c.explain(putText(what), putText(how), rulesAt(under), ...out));
}

/** The whole catalogue by key, with each blank such as `{card}` left open. */
export function phrases(
  language: Language = "en",
  options: Pick<VoiceOptions, "style" | "rules"> = {},
): Record<string, string> {
  const { rules, style } = asOptions(options, ["style", "rules"]);
  const under = asRules(rules);
  const how = asJson({ language: asText(language, "language"), style }, "the options");
  return getJson((...out) => c.phrases(putText(how), rulesAt(under), ...out));
}
