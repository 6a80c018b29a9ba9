// What this browser remembers: its settings, what has been entered in its forms, and a token for
// each match. No token is ever in a link.

/** @type {Map<string, string | null>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`chan.${key}`) ?? unsaved.get(key) ?? null;
  } catch {
    return unsaved.get(key) ?? null;
  }
}

/**
 * Where storage is blocked or full, it lasts until the page is closed.
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`chan.${key}`, value);
  } catch {
    unsaved.set(key, value);
  }
}

/** @param {string} form */
export function draft(form) {
  return new URLSearchParams(recall(`draft.${form}`) ?? "");
}

/**
 * @param {string} form
 * @param {FormData | string[][]} fields
 */
export function keepDraft(form, fields) {
  const texts = [...fields].map((field) => field.map(String));
  remember(`draft.${form}`, new URLSearchParams(texts).toString());
}

/** @returns {Language} */
export function language() {
  return (recall("language") ?? navigator.language).startsWith("vi") ? "vi" : "en";
}

export function switchLanguage() {
  remember("language", language() === "vi" ? "en" : "vi");
}

/** @typedef {"confirm" | "shortcuts"} Switch */

/** @param {Switch} name */
export function isOn(name) {
  return (recall(name) ?? String(name === "shortcuts")) === "true";
}
