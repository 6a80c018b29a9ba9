// Starts the page, and turns taps and keys into commands.

import { callFrom, tickAsAdvised } from "./call.js";
import { loadCatalogue } from "./catalogue.js";
import { help, menu, notes, question } from "./dialogs.js";
import { headline, hintFigures } from "./dock.js";
import { byId, h, patch } from "./dom.js";
import { optionsFrom } from "./home.js";
import { followHistory, matchHistory } from "./layers.js";
import { isOn, keepDraft, language, remember, switchLanguage } from "./memory.js";
import { screen } from "./screen.js";
import { host, Session } from "./session.js";
import { explain, moveName, say } from "./words.js";

const NOTICE_MS = 6000;
const LINES_SPOKEN = 40;

const app = byId("app");
const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
/** @type {Session | null} */
let session = null;
/** @type {() => Element[]} */
let dialogContent = () => [];
let noticeTimer = 0;
let lastAsked = "";
/** @type {HTMLElement | null} */
let lastFocus = null;

function layers() {
  return [...(session?.layers ?? []), ...(dialog.open ? [() => dialog.close()] : [])];
}

function draw() {
  const hadFocus = app.contains(document.activeElement);
  document.documentElement.lang = language();
  document.title = session?.legal.length ? `● ${say("your_turn")} · Chắn` : "Chắn";
  patch(app, screen(session));
  if (dialog.open) patch(byId("dialog-content"), dialogContent());
  drawBanners();
  matchHistory(layers().length);
  session?.setReading(dialog.open);

  const wanted = /** @type {HTMLElement | null} */ (app.querySelector("[data-focus]"));
  const hand = /** @type {HTMLElement | null} */ (app.querySelector("[role=toolbar]"));
  if (wanted && wanted !== lastFocus) wanted.focus();
  else if (hadFocus && !app.contains(document.activeElement)) hand?.focus();
  lastFocus = wanted;

  const view = session?.state?.view;
  const asked = session?.legal.length && view ? headline(session, view) : "";
  if (asked && asked !== lastAsked) speak(asked);
  lastAsked = asked;
}

/** A dialog would hide them, from a screen reader too, unless they are in it. */
function drawBanners() {
  const [banners, top] = [byId("banners"), dialog.open ? dialog : document.body];
  if (banners.parentElement !== top) top.append(banners);
  const isLost = session?.state && !session.online;
  patch(byId("offline"), isLost ? [h("p", {}, say("error_offline"))] : []);
}

/** @param {string} text */
function notify(text) {
  const notice = byId("notice");
  notice.replaceChildren(h("p", {}, text));
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}

/** @param {string} text */
function speak(text) {
  const log = byId("spoken");
  log.append(h("p", {}, text));
  if (log.childElementCount > LINES_SPOKEN) log.firstElementChild?.remove();
}

/** @param {() => Element[]} content */
function openDialog(content) {
  dialogContent = content;
  patch(byId("dialog-content"), content());
  dialog.showModal();
}

/** @param {(session: Session) => Element[]} content */
function openAtTable(content) {
  openDialog(() => (session ? content(session) : []));
}

/** @param {string} move */
function play(move) {
  const doubt = session?.doubtAbout(move);
  if (doubt) openAtTable((session) => question(session, doubt));
  else session?.play(move);
}

function route() {
  const id = location.hash.slice(1);
  if (id !== (session?.id ?? "")) {
    session?.close();
    dialog.close();
    session = id ? new Session(id, { draw, notify, speak }) : null;
  }
  draw();
}

/** @type {Record<string, (control: HTMLInputElement) => unknown>} */
const commands = {
  language: switchLanguage,
  help: () => openDialog(() => help(session)),
  menu: () => openAtTable(menu),
  notes: () => openAtTable(notes),
  close: () => layers().at(-1)?.(),
  switch: ({ value, checked }) => remember(value, String(checked)),
  move: ({ value }) => play(value),
  insist({ value, dataset }) {
    dialog.close();
    session?.play(value, Number(dataset.prompt));
  },
  ready: () => session?.ready(),
  leave: () => session?.leave(),
  reopen: () => session?.reopen(),
  card({ value, dataset }) {
    if (session && "repeats" in dataset) session.raised = Number(dataset.index);
    else play(value);
  },
  async hint() {
    const asked = session;
    if (!asked) return;
    await asked.askForHints();
    tickAsAdvised(asked);
    for (const hint of asked.hints) {
      speak(`${say("hint")}: ${moveName(hint.move, asked.setting)}, ${hintFigures(hint)}`);
    }
    draw();
  },
  async copy(control) {
    control.parentElement?.querySelector("input")?.select();
    // Only a secure page has the clipboard, and a table on a home network is not one.
    if (navigator.clipboard) await navigator.clipboard.writeText(location.href);
    else document.execCommand("copy");
    notify(say("copied"));
  },
  review({ value }) {
    dialog.close();
    session?.openReview(Number(value));
  },
  step: ({ value }) => session?.review?.goTo(Number(value)),
  stepBy: ({ value }) => session?.review?.goTo(session.review.at + Number(value)),
  mistake: () => session?.review?.goToMistake(),
  follow({ value }) {
    if (session?.review) session.review.seat = value;
  },
};

/** @type {Record<string, (form: FormData) => unknown>} */
const forms = {
  call: (form) => play(callFrom(form)),
  sit: (form) => session?.sit(String(form.get("name"))),
  async host(form) {
    const id = await host(optionsFrom(form));
    if (typeof id !== "string") return notify(explain(id));
    location.hash = id;
    route();
    if (session) session.startAtOnce = form.get("with") === "bots";
  },
};

/**
 * @param {Event} event
 * @param {string} attribute
 */
function obey(event, attribute) {
  const control = event.target instanceof Element && event.target.closest(`[${attribute}]`);
  if (!control) return;
  byId("notice").replaceChildren();
  commands[String(control.getAttribute(attribute))](/** @type {HTMLInputElement} */ (control));
  draw();
}

/** @param {Event} event */
function enter(event) {
  const { name, value, form } = /** @type {HTMLInputElement} */ (event.target);
  if (name === "name") remember("name", value);
  else if (form) keepDraft(String(form.dataset.send), new FormData(form));
  form ? draw() : obey(event, "data-change");
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (dialog.open || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") {
    layers().at(-1)?.();
    return draw();
  }
  const field = event.target instanceof HTMLElement && event.target.closest("input, select");
  // It would send the form, with this box not yet ticked.
  if (event.key === "Enter" && field instanceof HTMLInputElement && field.type === "checkbox") {
    event.preventDefault();
    field.click();
  }
  if (field) return;
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && session?.review) {
    session.review.goTo(session.review.at + by);
    draw();
  } else if (by) {
    const cards = [.../** @type {NodeListOf<HTMLElement>} */ (app.querySelectorAll(".in-hand"))];
    const at = cards.indexOf(/** @type {HTMLElement} */ (document.activeElement));
    cards.at(at < 0 ? Math.min(by, 0) : (at + by) % cards.length)?.focus();
  } else if (/^[a-z]$/i.test(event.key) && !event.repeat && isOn("shortcuts")) {
    const key = `.dock:not([inert]) [aria-keyshortcuts="${event.key.toLowerCase()}"]`;
    /** @type {HTMLElement | null} */ (app.querySelector(key))?.click();
  }
}

await loadCatalogue();

document.addEventListener("click", (event) => obey(event, "data-do"));
document.addEventListener("input", enter);
document.addEventListener("keydown", press);
document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  forms[String(form.dataset.send)](new FormData(form, event.submitter));
});
dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
dialog.addEventListener("close", draw);
addEventListener("popstate", () => {
  followHistory(layers());
  route();
});
route();
setInterval(() => session && session.secondsLeft !== null && draw(), 500);
