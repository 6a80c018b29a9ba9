// Making elements, and bringing the page up to date with them. Text is never read as markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * An element, from a tag with any classes, such as "p.note". A true attribute is set empty.
 * @param {string} name
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function h(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = ["svg", "use"].includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (value || value === 0 || value === "") {
      element.setAttribute(key, value === true ? "" : String(value));
    }
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

/**
 * A button for one of the commands in main.js.
 * @param {string} look
 * @param {string} command
 * @param {Child | Child[]} label
 * @param {Attributes} more
 */
export function button(look, command, label, more = {}) {
  return h(`button.${look}`, { type: "button", "data-do": command, ...more }, label);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Gives `parent` these children, but keeps the nodes that it can, and so their focus and input.
 * A node whose `data-key` changes is replaced, which starts its animation.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function patch(parent, children) {
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
  children.forEach((fresh, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(fresh);
    else if (old.isEqualNode(fresh)) return;
    else if (old instanceof Element && fresh instanceof Element && isSame(old, fresh)) {
      patchAttributes(old, fresh);
      patch(old, [...fresh.childNodes]);
    } else old.replaceWith(fresh);
  });
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function isSame(old, fresh) {
  const key = "data-key";
  return old.tagName === fresh.tagName && old.getAttribute(key) === fresh.getAttribute(key);
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function patchAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    // The reader opens and closes a <details>.
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old instanceof HTMLInputElement && old.type === "range") old.value = old.defaultValue;
  // Once a control has been used, its attributes no longer show.
  if (old instanceof HTMLInputElement) old.checked = old.defaultChecked;
  if (old instanceof HTMLOptionElement) old.selected = old.defaultSelected;
}
