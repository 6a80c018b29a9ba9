// Keeps a second tap from doing what the first one brought under the finger. The calculator loads
// this file too. A control that may be used twice running, as a card's key is, has `data-repeats`.

/** A double tap takes up to 0.6 s. Nobody presses Enter twice to do two things. */
const TAP_MS = 650;
const ENTER_MS = 2000;
/** How far apart two taps can be and still be aimed at one place, and how far a control may sway. */
const REACH_PX = 40;
const SWAY_PX = 4;
const CONTROLS = "button, a[href], input, select, summary";
const REPEATS = "[data-repeats], select, input:not([type=checkbox], [type=radio])";

/** @typedef {{meaning: string, box: DOMRect, repeats: boolean}} Offer */
/** @typedef {{at: number, key: string | null}} Press A finger or a key going down. */

/** @type {Press | null} */
let press = null;
/** @type {Press & {x: number, y: number, meaning: string, offers: Offer[]} | null} */
let last = null;

/** @param {Element} control */
function meaningOf(control) {
  const named = ["name", "value", "aria-label"].map((name) => control.getAttribute(name));
  return [control.localName, control.id, ...named, control.textContent].join("\n");
}

/** @returns {Offer[]} Each control that can be used now. */
function offers() {
  const all = (document.querySelector("dialog[open]") ?? document).querySelectorAll(CONTROLS);
  return [...all]
    .filter((control) => !control.closest("[inert]"))
    .map((control) => ({
      meaning: meaningOf(control),
      box: (control.closest("label") ?? control).getBoundingClientRect(),
      repeats: control.matches(REPEATS),
    }));
}

/** @param {MouseEvent} click */
function isNearLast({ clientX, clientY, detail }) {
  return last !== null && detail > 0 && Math.hypot(clientX - last.x, clientY - last.y) <= REACH_PX;
}

/**
 * Whether a click would do something that could not have been meant when the last one was made.
 * @param {MouseEvent} click
 * @param {string} meaning
 * @param {Press} started
 */
function isEcho(click, meaning, { at, key }) {
  const { clientX: x, clientY: y, target } = click;
  const isEnter = (key === "Enter" || key === " ") && !(target instanceof HTMLInputElement);
  if (!last || at - last.at > (isEnter ? ENTER_MS : TAP_MS)) return false;
  const isAimedAnew = !isNearLast(click);
  /** @param {DOMRect} box */
  const isUnder = ({ left, right, top, bottom }) =>
    Math.max(left - x, x - right, top - y, y - bottom) <= SWAY_PX;
  const isAgain = meaning === last.meaning;
  return !last.offers.some(
    (offer) =>
      offer.meaning === meaning &&
      (offer.repeats || !isAgain) &&
      (isAimedAnew || isUnder(offer.box)),
  );
}

/** @param {MouseEvent} click */
function judge(click) {
  const target = /** @type {Element} */ (click.target);
  const direct = target.closest(CONTROLS);
  const control = direct ?? target.closest("label")?.control;
  const meaning = control ? meaningOf(control) : "";
  const started = press ?? { at: performance.now(), key: null };
  const isIgnored = isEcho(click, meaning, started);
  if (isIgnored) {
    click.preventDefault();
    click.stopImmediatePropagation();
    // A third tap is no more meant than the second.
    if (last && isNearLast(click)) last.at = performance.now();
  }
  // A label passes its click on to its control, which comes here next.
  if (control && !direct && !isIgnored) return;
  press = null;
  // The backdrop of a dialog closes it, and so counts as a control.
  if (isIgnored || !(control || target.matches("dialog"))) return;
  const { clientX: x, clientY: y } = click;
  last = { at: performance.now(), key: started.key, x, y, meaning, offers: offers() };
}

/** @param {KeyboardEvent} event */
function noteKey({ key, repeat }) {
  if (key !== last?.key) last = null;
  press = { at: repeat && last ? last.at : performance.now(), key };
}

function notePointer() {
  press = { at: performance.now(), key: null };
}

addEventListener("click", judge, true);
addEventListener("keydown", noteKey, true);
addEventListener("pointerdown", notePointer, true);
