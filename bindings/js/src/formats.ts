// The JSON that the engine reads and writes, as docs/formats.md and docs/rules.md have it. Its keys
// are the same in every language. A later release may add keys, and types of event.
import type { Card } from "./cards.js";

/** How often each cước counts, by its key. */
export type Cuoc = Record<string, number>;
export type Price = [points: number, dich: number];

export interface Picture {
  name: string;
  wins_on: string;
  laid?: string[];
  concealed?: string[];
  points: Price;
}

export interface SavedRules {
  seats: number;
  faults: "refuse" | "penalize";
  auto_call: boolean;
  wide_chi: boolean;
  thien_u_bach_thu: boolean;
  picture_needs_chan: boolean;
  thap_thanh_adds_points: boolean;
  dia_u_first_lap: boolean;
  forbid_changing_wait: boolean;
  cut_every_round: boolean;
  ga_bach_dinh_needs_tom: boolean;
  ga_tam_do_needs_leo: boolean;
  ga_points: number;
  ga_chi_bach_thu: number;
  ga_bach_thu_chi: number;
  ga_picture: number;
  minimum: number;
  below_minimum_fine: number;
  fine: number;
  /** An empty list turns a cước off. So does false, which is read but never written. */
  points: Record<string, Price | [] | false>;
  blind_call: boolean;
  must_call: string[];
  picture_absorbs_parts: boolean;
  pot: boolean;
  pot_ante: number;
  pictures: Record<string, Picture> | null;
}

export interface RuleFields extends Partial<SavedRules> {
  preset?: string;
}

export interface CallableCuoc {
  key: string;
  name: string;
  chinese: string;
  most: number;
  points: Price;
  picture: boolean;
  must_call: boolean;
}

export interface FaultDescription {
  fault: string;
  penalty: "bao" | "forfeit" | "hidden" | "ends_round";
  name: string;
  en: string;
  vi: string;
}

export type Outcome =
  "draw" | "false_win" | "faulty_win" | "wrong_call" | "below_minimum" | "forfeit" | "won";

export interface Audit {
  outcome: Outcome;
  call_total: number;
  /** What the seat gains from each other seat. */
  due: number;
}

/** A phrase of the catalogue, with what fills its blanks. */
export interface Saying {
  reason: string;
  particulars: Record<string, string | number>;
}

export interface Result {
  outcome: Outcome;
  /** The claimant. */
  seat: number | null;
  /** All that its hand holds. */
  cuoc: Cuoc | null;
  call: Cuoc | null;
  score: { base: number; ga: number; total: number } | null;
  /** Each seat's gain in points. */
  payments: number[];
  faults: [seat: number, fault: string][];
  pot_paid: number[];
  takes_pot: boolean;
  pot_taken: number;
  /** Why it was fined or unpaid, and who lost on claim order. */
  grounds: Saying[];
}

interface Deal {
  version: number;
  seats: number;
  dealer: number;
  thong: number | null;
  cai: Card;
}

export interface View extends Deal {
  seat: number | null;
  holds: number;
  phase: "discard" | "open" | "call" | "over";
  turn: number | null;
  open: { card: Card; door: number; from: "stock" | "discard" | "return" } | null;
  stock: number;
  concealed: number[];
  mats: Card[][][];
  doors: Card[][];
  bao: number[];
  pot: number;
  pot_paid: number[];
  shown: Card[] | null;
  hand: Card[] | null;
  prompt: number | null;
  claim: boolean;
  legal: string[];
  faults: string[];
  /** Why the win that the seat is offered would be fined or unpaid. */
  warnings: Saying[];
  result: Result | null;
}

/** A view that is no spectator's. */
export interface SeatView extends View {
  seat: number;
  hand: Card[];
  prompt: number;
}

interface AtDoor {
  seat: number;
  card: Card;
  door: number;
}

export type TableEvent = { number: number; holds: number } & (
  | ({ type: "deal"; viewer: number | null; hand: Card[] | null } & Deal)
  | ({ type: "discard" | "return" | "chiu" } & AtDoor)
  | ({ type: "draw" | "pass"; automatic: boolean } & AtDoor)
  | ({ type: "eat"; with: Card } & AtDoor)
  | { type: "win"; seat: number; card: Card | null; door: number | null; hand: Card[] | null }
  | { type: "pot"; seat: number; points: number; for: "ante" | "chiu" | "nhai" }
  | { type: "call"; seat: number; call: Cuoc }
  | ({ type: "fault"; seat: number } & FaultDescription)
  | {
      type: "end";
      result: Result;
      hands: Card[][];
      answers: { seat: number; card: Card; move: string }[];
    }
);

/** A move that the table made for a player. */
export interface MadeMove {
  seat: number;
  prompt: number;
  move: string;
  why: "late" | "away";
}

/** It shows every card, so keep it from players until the end. */
export interface RoundRecord {
  format: number;
  rules: RuleFields;
  deck: string;
  dealer: number;
  thong: number | null;
  moves: string[];
  match_round?: number;
  held?: string[];
  pot_carried?: number;
  lost_wins?: number[];
  made_for?: MadeMove[];
  result?: Result;
  /** The server's own. */
  [key: string]: unknown;
}

/** A movement of points. Its round and its number identify it in its match, for good. */
export interface Transfer {
  round: number;
  number: number;
  /** A player, or null for the pot. */
  payer: string | null;
  payee: string | null;
  points: number;
  reason: "refund" | "buy_in" | "ante" | "chiu" | "nhai" | "win" | "fine" | "pot";
}

export interface SavedMatch {
  format: number;
  /** In decimal, since it may not fit a number. */
  seed: string | null;
  round: number;
  closed: boolean;
  players: string[];
  next_players: string[];
  accounts: { player: string; balance: number; share: number | null }[];
  table: RoundRecord;
}

export interface SavedRoom extends SavedMatch {
  room: Record<string, unknown>;
}

/** What one call to a room has done. */
export interface Update {
  /** Of those who have entered, the ones whose state is new. Null is the spectators. */
  changed: (string | null)[];
  /** Those that may now be paid. */
  transfers: Transfer[];
}

export interface RoomPlayer {
  player: string;
  seat: number | null;
  bot: boolean;
  balance: number;
  present: boolean;
  away: boolean;
  stays: boolean;
  ready: boolean;
}

export interface RoomState {
  you: string | null;
  round: number;
  closed: boolean;
  held: boolean;
  /** On the server's clock. */
  deadline: number | null;
  players: RoomPlayer[];
  made_for_you: MadeMove[];
  lost_win: boolean;
  /** Null while players gather. */
  view: View | null;
  events: TableEvent[];
}

export interface Advice {
  move: string;
  /** The hand's distance after it. */
  distance: number | null;
  /** The cards that would then lower the distance, and how many copies of them are unseen. */
  improving: Card[];
  live: number;
  /** An estimate of the points that the seat can expect from the round. */
  value: number;
  /** The 95% interval of that value. */
  low: number;
  high: number;
  win_chance: number;
}
