// The whole page, as a function of the session.

import { board } from "./board.js";
import { callSheet } from "./call.js";
import { dock, hints } from "./dock.js";
import { button, h } from "./dom.js";
import { home } from "./home.js";
import { language } from "./memory.js";
import { invitation, roster, rulesInForce, seatControls } from "./people.js";
import { reviewScreen } from "./review.js";
import { resultSheet, sheet } from "./sheets.js";
import { bySeat, namesBySeat, say } from "./words.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {Session | null} session */
export function screen(session) {
  if (!session) return [bar(null), home()];
  return [bar(session), h("main.table", { "data-key": session.id }, table(session))];
}

/** @param {Session | null} session */
function bar(session) {
  const round = session?.review?.round.round ?? (session?.state?.view ? session.state.round : null);
  const title = round === null ? say("new_table") : say("round", { number: round + 1 });
  const other = language() === "vi" ? "en" : "vi";
  const otherName = {
    lang: other,
    "aria-label": `${other.toUpperCase()}: ${say("other_language")}`,
  };
  return h(
    "header.bar",
    {},
    h("a.brand", { href: "#", "aria-label": say("home"), hidden: !session }, "Chắn"),
    h(session ? "h1" : "p", {}, session && title),
    button("icon", "language", other.toUpperCase(), otherName),
    button("icon", "help", "?", { "aria-label": say("help") }),
    session?.state && button("icon", "menu", "☰", { "aria-label": say("menu") }),
  );
}

/** @param {Session} session */
function table(session) {
  const { state, setting, review } = session;
  if (!state || !setting || session.startAtOnce) return [h("p.connecting", {}, say("connecting"))];
  if (review) return reviewScreen(session, review);
  const { view, ending } = state;
  if (!view) return [gathering(session)];

  const names = namesBySeat(state);
  const sitters = bySeat(state).map(({ name, total, present }, seat) => ({
    name: names[seat],
    total,
    away: name !== null && !present,
  }));
  const note = session.notes.at(-1);
  const parts = [
    // It is always there, so that the board and the dock keep their nodes.
    button("notes", "notes", note, { hidden: !note }),
    board(view, session.events, sitters, view.seat ?? 0),
    dock(session, view),
  ];
  if (!session.isCovered) return [...parts, session.showsHints && hints(session)];
  for (const part of parts) part.setAttribute("inert", "");
  const cover = ending ? resultSheet(session, state, ending) : callSheet(session, view, setting);
  return [...parts, cover];
}

/** @param {Session} session */
function gathering(session) {
  const body = [
    invitation(),
    roster(session),
    session.me?.stays && seatControls(session),
    h("p.note", {}, say("bots_fill")),
    rulesInForce(session),
  ];
  const start = session.me?.stays && button("primary", "ready", say("start"));
  return sheet("gathering", say("gathering"), body, [start || seatControls(session)]);
}
