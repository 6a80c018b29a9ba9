import type { Arrangement, Card, ChanError, Source } from "chanfast";
import { type Entry, FLAGS, type Options, readAddress, writeAddress } from "./address.js";
import { button, byId, face, make, redraw, watchToolbars } from "./dom.js";
import { drawGroups, drawMat } from "./groups.js";
import { cf, isGood, nameOf, refusalOf, withCard, withMeld } from "./hand.js";
import { judge } from "./verdict.js";
import { type Language, WORDS, type Words } from "./words.js";

const EXAMPLE = "2v 2v 3v 3v 3s 3s 4w 4s 5w 5s 6v 6s 7w 7w 9w [5v 5v] [8w 8s]";
const NO_CHOICE = { chosen: null, last: null };

const field = byId<HTMLInputElement>("text");
const source = byId<HTMLSelectElement>("source");
const rules = byId<HTMLSelectElement>("rules");
const box = (flag: string) => byId<HTMLInputElement>(flag);
const place = () =>
  byId("places").querySelector<HTMLInputElement>(":checked")?.value as keyof Words["hints"];

let language: Language = navigator.language.startsWith("vi") ? "vi" : "en";
let now: Entry = { typed: "", text: "", ...NO_CHOICE };
const earlier: Entry[] = [];
/** The first card of a meld that is being laid. */
let held: Card | null = null;
/** The winning card that is shown. */
let winning: Card | null = null;

/** Text that is refused may be long and nearly right, so no tap on a card may replace it. */
const isMending = () => now.typed !== now.text;
const why = (refusal: ChanError) => cf.explain(refusal, language, { style: "vi" });

function show(entry: Entry): void {
  now = entry;
  if (field.value !== entry.typed) field.value = entry.typed;
  held = null;
  draw();
}

function change(text: string, cards: Partial<Entry>): void {
  earlier.push(now);
  show({ ...now, typed: text, text, ...cards });
}

/** It keeps the winning card, which the order of the new text would not. */
function edit(text: string, cards: Partial<Entry> = {}): void {
  if (!isMending()) change(text, { last: winning ?? now.last, ...cards });
}

/** The hand after a tap on this key, or the hands that it could lead to. */
function outcomes(hand: Arrangement, card: Card): string[] {
  if (place() === "hand") return [withCard(hand, card)];
  if (place() === "chiu") return [withMeld(hand, [card, card, card, card])];
  const others = held === null ? [card, ...cf.CARDS.filter((each) => each[0] === card[0])] : [held];
  return others.map((other) => withMeld(hand, [other, card]));
}

function tap(card: Card): void {
  if (isMending()) return;
  const texts = outcomes(cf.arrange(now.text), card);
  const refusal = texts.some(isGood) ? null : refusalOf(texts[0]);
  if (refusal !== null && card !== held) {
    // The hint already says when there is no room for any card.
    if (refusal.code !== "wrong_size") byId("hint").textContent = why(refusal);
  } else if (place() === "mat" && (held === null || refusal !== null)) {
    held = held === null ? card : null;
    draw();
  } else {
    edit(texts[0], place() === "hand" ? { last: card } : {});
  }
}

/** A row for each suit, and chi chi last. */
const KEY_ORDER = [..."vwsc"].flatMap((end) => cf.CARDS.filter((card) => card.endsWith(end)));

const keys = KEY_ORDER.map((card) =>
  button(
    {
      class: "card",
      lang: "vi",
      "data-card": card,
      "data-repeats": "",
      "aria-label": nameOf(card),
    },
    () => tap(card),
    face(card),
  ),
);

function drawKeys(hand: Arrangement, words: Words): void {
  for (const [i, card] of KEY_ORDER.entries()) {
    keys[i].ariaDisabled =
      `${isMending() || (card !== held && !outcomes(hand, card).some(isGood))}`;
    keys[i].ariaPressed = place() === "mat" ? `${card === held}` : null;
  }
  const hasRoom = keys.some((key) => key.ariaDisabled === "false");
  const blocked = isMending() ? words.mendFirst : words.noRoom;
  byId("hint").textContent = hasRoom ? words.hints[place()] : blocked;
  byId("undo").ariaDisabled = `${earlier.length === 0 || isMending()}`;
}

function drawWords(words: Words): void {
  const phrases = cf.phrases(language);
  document.documentElement.lang = language;
  for (const each of document.querySelectorAll<HTMLElement>("[data-word], [data-phrase]")) {
    const { word, phrase = "" } = each.dataset;
    each.textContent = phrases[phrase] ?? words[word as keyof Words];
  }
  byId("language").textContent = words.otherLanguage;
  byId("language").lang = language === "vi" ? "en" : "vi";
  byId("hand").ariaLabel = words.inHand;
  byId("mat").ariaLabel = words.onMat;
  byId("keys").ariaLabel = words.keys;
  field.placeholder = words.placeholder;
  for (const each of source.options) each.text = phrases[`source_${each.value}`];
  for (const each of rules.options) each.text = words.presets[each.value] ?? each.value;
}

function draw(): void {
  const words = WORDS[language];
  const refusal = refusalOf(now.typed);
  field.ariaInvalid = `${refusal !== null}`;
  byId("problem").textContent = refusal && why(refusal);

  const groups = cf.arrange(now.text);
  const [thong, diaU, phaThien] = FLAGS.map((flag) => box(flag).checked);
  const occasion = { source: source.value as Source, thong, diaU, phaThien };
  const options: Options = { ...occasion, rules: rules.value };
  const verdict = judge({
    ...now,
    groups,
    options,
    language,
    words,
    add: (card) => edit(withCard(groups, card), { chosen: card }),
    choose: (card) => show({ ...now, chosen: card }),
  });
  winning = verdict.winning ?? null;
  const headline = make("h2", { id: "headline" }, verdict.headline);
  drawWords(words);
  drawKeys(groups, words);
  redraw(byId("hand"), drawGroups(groups, winning, words, edit), keys[0]);
  redraw(byId("mat"), drawMat(groups, words, edit), keys[0]);
  redraw(byId("verdict"), [headline, ...verdict.body], source);
  byId("verdict").classList.toggle("won", verdict.isWin === true);
  byId("spoken").textContent = `${verdict.headline}. ${verdict.spoken}`;
  writeAddress(now, options, language);
}

function followAddress(): void {
  const [entry, options, named] = readAddress();
  language = named ?? language;
  source.value = options.source;
  rules.value = options.rules;
  for (const flag of FLAGS) box(flag).checked = options[flag];
  show(entry);
}

function onClick(id: string, act: () => void): void {
  byId(id).addEventListener("click", act);
}

onClick("example", () => change(EXAMPLE, NO_CHOICE));
onClick("deal", () => change(`${new cf.Table().hand(1)}`, NO_CHOICE));
onClick("clear", () => change("", NO_CHOICE));
onClick("undo", () => isMending() || show(earlier.pop() ?? now));
onClick("language", () => {
  language = language === "vi" ? "en" : "vi";
  draw();
});
field.addEventListener("input", () => {
  const typed = field.value;
  if (!isMending()) earlier.push(now);
  show({ ...now, typed, text: isGood(typed) ? typed : now.text, ...(typed ? {} : NO_CHOICE) });
});
byId("occasion").addEventListener("change", draw);
byId("places").addEventListener("change", () => show(now));
addEventListener("hashchange", followAddress);
watchToolbars();

source.append(...cf.SOURCES.map((key) => new Option(key, key)));
rules.append(...cf.Rules.presets.map((key) => new Option(key, key)));
redraw(byId("keys"), keys);
followAddress();
for (const id of ["loading", "failed"]) byId(id).remove();
document.querySelector("main")?.removeAttribute("hidden");
