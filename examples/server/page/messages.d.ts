// What the server sends, as far as the page reads it. See ../README.md and docs/formats.md.

type Card = string;
type Language = "en" | "vi";
type Group = { kind: string; cards: Card[] };

interface View {
  seat: number | null;
  seats: number;
  dealer: number;
  thong: number | null;
  cai: Card;
  phase: "discard" | "open" | "call" | "over";
  turn: number | null;
  open: { card: Card; door: number; from: "stock" | "discard" | "return" } | null;
  stock: number;
  concealed: number[];
  mats: Card[][][];
  doors: Card[][];
  bao: number[];
  pot: number;
  hand: Card[] | null;
  prompt: number | null;
  claim: boolean;
  legal: string[];
  result: Result | null;
}

interface Result {
  outcome: "draw" | "won" | "forfeit" | "false_win" | "faulty_win" | "wrong_call" | "below_minimum";
  seat: number | null;
  payments: number[];
  takes_pot: boolean;
  pot_taken: number;
}

type MoveKind = "discard" | "eat" | "draw" | "pass" | "win" | "chiu" | "skip" | "call";
type Penalty = "bao" | "forfeit" | "hidden" | "ends_round";
type TableEvent = { number: number } & (
  | { type: "deal"; dealer: number; cai: Card }
  | { type: "discard" | "return" | "draw" | "pass" | "chiu"; seat: number; card: Card }
  | { type: "eat"; seat: number; card: Card; with: Card }
  | { type: "win"; seat: number; card: Card | null }
  | { type: "call"; seat: number }
  | { type: "pot"; seat: number; points: number }
  | Fault
  | { type: "end"; result: Result }
);
type Fault = {
  type: "fault";
  seat: number;
  name: string;
  penalty: Penalty;
  en: string;
  vi: string;
};

/** A bot has no name. */
type Named = { id: string; name: string | null };

interface Player extends Named {
  seat: number | null;
  total: number;
  present: boolean;
  away: boolean;
  stays: boolean;
  ready: boolean;
}

interface Sum {
  call: string;
  parts: { cuoc: string; points: number; ga: number }[];
  base: number;
  ga: number;
  total: number;
}

interface Ending {
  hands: Group[][];
  card: Card | null;
  holds: Sum | null;
  called: Sum | null;
  faults: Fault[];
}

interface State {
  type: "state";
  you: string | null;
  round: number;
  players: Player[];
  events: TableEvent[];
  view: View | null;
  held: boolean;
  made_for_you: { prompt: number; move: string; why: "late" | "away" }[];
  lost_win: boolean;
  seconds: number | null;
  hand: { groups: Group[]; distance?: number | null; waits?: Card[] } | null;
  ending: Ending | null;
}

interface Setting {
  preset: Preset | null;
  rules: { seats: number; faults: string; ga_points: number; blind_call: boolean };
  cuoc: { key: string; name: string; most: number; must_call: boolean }[];
  hints: boolean;
}

type Preset = "standard" | "online" | "dan_gian" | "san_dinh" | "regional" | "u_4_11";
type Hint = {
  move: string;
  value: number;
  win_chance: number;
  distance: number | null;
  live: number;
};
type Step = { events: TableEvent[]; view: View; hands: Group[][] };
type Refusal = { type: "error"; code: string; message: string; why?: Record<Language, string> };

interface Replies {
  host: { type: "hosted"; match: string; token: string };
  enter: { type: "entered" } & Setting;
  sit: { type: "seated"; token: string | null };
  leave: { type: "done" };
  ready: { type: "done" };
  ping: { type: "done" };
  move: { type: "ack" };
  hint: { type: "hints"; prompt: number; moves: Hint[] };
}
