// What the server sends, as far as the page reads it. See ../README.md and docs/formats.md.

type Card = string;
type Language = "en" | "vi";
/** Said by the library. A blank such as {p2} stands for that player. */
type Words = Record<Language, string>;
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

type Score = { base: number; ga: number; total: number };
type Result = { seat: number | null; score: Score | null };
type Transfer = { payer: string | null; payee: string | null; points: number };

type MoveKind = "discard" | "eat" | "draw" | "pass" | "win" | "chiu" | "skip" | "call";
type TableEvent = { number: number } & (
  | { type: MoveKind | "return"; seat: number; card: Card | null }
  | { type: "deal" | "call" | "pot" | "fault" | "end" }
);

interface Player {
  id: string;
  /** A bot has none. */
  name: string | null;
  seat: number | null;
  total: number;
  present: boolean;
  away: boolean;
  stays: boolean;
  ready: boolean;
}

interface Ending {
  hands: Group[][];
  card: Card | null;
  parts: { cuoc: string; key: string; points: number; ga: number }[];
  words: Words;
  faults: Words[];
  transfers: Transfer[];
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
  words: Record<"events" | "made_for_you" | "warnings", Words[]>;
}

interface Setting {
  preset: Preset | null;
  rules: Record<"seats" | "fine" | "ga_points" | "minimum" | "below_minimum_fine", number> & {
    faults: string;
    blind_call: boolean;
  };
  cuoc: CallableCuoc[];
  hints: boolean;
}

type CallableCuoc = {
  key: string;
  name: string;
  most: number;
  points: number[];
  must_call: boolean;
  means: Words;
};

interface Catalogue {
  /** In the order of their ids, each with its name. */
  cards: [Card, string][];
  phrases: Record<Language, Record<string, string>>;
  cuoc: CallableCuoc[];
}

type Preset = "standard" | "online" | "dan_gian" | "san_dinh" | "regional" | "u_4_11";
type Hint = {
  move: string;
  value: number;
  win_chance: number;
  distance: number | null;
  live: number;
};
type Step = { events: TableEvent[]; words: Words[]; view: View; hands: Group[][] };
type Mistake = Record<"step" | "loss" | "low" | "high", number> & { move: string; best: string };
type Refusal = { type: "error"; code: string; message: string; why?: Words };

interface Replies {
  host: { type: "hosted"; match: string; token: string };
  enter: { type: "entered" } & Setting;
  sit: { type: "seated"; token: string | null };
  leave: { type: "done" };
  ready: { type: "done" };
  pause: { type: "done" };
  resume: { type: "done" };
  ping: { type: "done" };
  move: { type: "ack" };
  hint: { type: "hints"; prompt: number; moves: Hint[] };
}
