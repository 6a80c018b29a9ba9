// How far a hand is from a win, what it waits on, and what it scores.
import {
  type Arrangement,
  type Card,
  ChanError,
  type Hand,
  type Score,
  type Subject,
} from "chanfast";
import type { Entry, Options } from "./address.js";
import { button, face, make } from "./dom.js";
import { attempt, cf, concealed, lastCard, nameOf } from "./hand.js";
import type { Language, Words } from "./words.js";

export interface Question extends Entry {
  groups: Arrangement;
  options: Options;
  language: Language;
  words: Words;
  add(card: Card): void;
  choose(card: Card): void;
}

export interface Verdict {
  headline: string;
  /** The same as `body`, in short, for a screen reader. */
  spoken: string;
  body: Node[];
  isWin?: boolean;
  winning?: Card | null;
}

const note = (...parts: (Node | string)[]) => make("p", { class: "note" }, ...parts);
const warning = (text: string) => (text ? [make("p", { class: "warning" }, text)] : []);
const plain = (headline: string, text: string) => ({ headline, spoken: "", body: [note(text)] });

function explain(subject: Subject, { language, options }: Question): string {
  return cf.explain(subject, language, { style: "vi", rules: options.rules });
}

/** A win's score, if it is one, and why it is none or is fined. */
function claim(hand: Hand, card: Card | null, question: Question): [Score | null, string] {
  const score = attempt(() => cf.score(hand, card, question.options));
  if (score instanceof ChanError) return [null, explain(score, question)];
  const { source, thong, diaU, phaThien } = question.options;
  return [score, explain({ hand, card, source, thong, diaU, phaThien }, question)];
}

function away(hand: Hand, question: Question): Verdict {
  const { words } = question;
  const distance = hand.distance();
  if (distance === null) return plain(words.hopeless, explain(hand, question));
  const cards = hand.improving();
  const names = nameOf(...cards);
  const faces = make("div", { class: "row", role: "img", "aria-label": names }, ...cards.map(face));
  const body =
    cards.length === 0 ? [note(explain(hand, question))] : [note(words.improving), faces];
  return { headline: words.away(distance), spoken: "", body };
}

function waiting(hand: Hand, waits: Card[], question: Question): Verdict {
  const { words } = question;
  const buttons = waits.map((card) => {
    const [score, against] = claim(hand, card, question);
    return button(
      { class: "wait" },
      () => question.add(card),
      face(card),
      make("b", { lang: "vi" }, nameOf(card)),
      against ? make("span", {}, against) : make("span", { lang: "vi" }, `${score}`),
      make("strong", {}, score === null ? "" : against ? words.fined : words.points(score.total)),
    );
  });
  return { headline: words.waiting, spoken: nameOf(...waits), body: buttons };
}

function won(hand: Hand, question: Question): Verdict {
  const { words, options, chosen, last, text } = question;
  const cards = options.source === "dealt" ? [] : [...new Set(concealed(question.groups))];
  const likely = [chosen, last, lastCard(text)].find((card) => card && cards.includes(card));
  const winning = likely ?? cards.at(-1) ?? null;
  const choices = cards.map((card) =>
    button(
      {
        class: "card",
        lang: "vi",
        "aria-label": nameOf(card),
        "aria-pressed": `${card === winning}`,
      },
      () => question.choose(card),
      face(card),
    ),
  );
  const row = { class: "row", role: "toolbar", "aria-label": words.winningCard };
  const picked = chosen ?? last;
  const replaced = warning(picked && picked !== winning ? words.replaced(nameOf(picked)) : "");
  const picker = [note(words.winningCard), make("div", row, ...choices), ...replaced];
  const choice = cards.length === 0 ? [] : picker;
  const [score, against] = claim(hand, winning, question);
  if (score === null) {
    return { headline: words.noWin, spoken: against, body: [note(against), ...choice], winning };
  }
  const meanings = Object.keys(score.cuoc).map((key) => {
    const name = make("b", { lang: "vi" }, `${cf.scoreCall(key, options.rules)}: `);
    return note(name, explain(key, question));
  });
  const body = [
    make("p", { class: "call", lang: "vi" }, score.format()),
    make("p", { class: "sum" }, words.sum(score.base, score.ga)),
    ...warning(against),
    ...choice,
    ...meanings,
  ];
  const headline = against ? words.finedWin : `${words.win} ${words.points(score.total)}`;
  return { headline, spoken: against || score.format(), body, winning, isWin: !against };
}

export function judge(question: Question): Verdict {
  const { words } = question;
  const hand = attempt(() => new cf.Hand(question.text));
  if (hand instanceof ChanError) return plain(words.cards(question.groups.size), words.keepGoing);
  // The engine refuses the question that does not suit the size of the hand.
  if (attempt(() => hand.isWin()) === true) return won(hand, question);
  const waits = attempt(() => hand.waits(question.options.rules));
  if (waits instanceof ChanError || hand.distance() !== 1) return away(hand, question);
  if (waits.length === 0) return plain(words.noWait, explain(hand, question));
  return waiting(hand, waits, question);
}
