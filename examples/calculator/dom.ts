import type { Card } from "chanfast";
import { cf } from "./hand.js";

export const byId = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;

/** Strings among the children become text, never markup. */
export function make(
  tag: string,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
): HTMLElement {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function button(
  attributes: Record<string, string>,
  act: () => void,
  ...children: (Node | string)[]
): HTMLElement {
  const element = make("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", act);
  return element;
}

/** As much of a card, from the top, as the style sheet gives it room for. */
export function face(card: Card): SVGElement {
  const [svg, use] = ["svg", "use"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 60 240");
  svg.setAttribute("preserveAspectRatio", "xMidYMin slice");
  svg.ariaHidden = "true";
  use.setAttribute("href", `faces.svg#card-${cf.CARDS.indexOf(card)}`);
  svg.append(use);
  return svg;
}

const buttonsIn = (parent: Element) => [...parent.querySelectorAll("button")];

/**
 * Draws part of the page again. If the focus was there, it stays at the same place, or goes to
 * `otherwise`. Tab stops once in each toolbar.
 */
export function redraw(
  parent: HTMLElement,
  children: Node[],
  otherwise?: HTMLElement | null,
): void {
  const place = buttonsIn(parent).indexOf(document.activeElement as HTMLButtonElement);
  parent.replaceChildren(...children);
  const buttons = buttonsIn(parent);
  for (const each of buttons) {
    each.tabIndex =
      each === (each.closest("[role=toolbar]")?.querySelector("button") ?? each) ? 0 : -1;
  }
  if (place >= 0) (buttons[place] ?? buttons.at(-1) ?? otherwise)?.focus({ preventScroll: true });
}

function neighbour(
  buttons: HTMLElement[],
  from: HTMLElement,
  key: string,
): HTMLElement | undefined {
  const place = buttons.indexOf(from);
  const steps: Record<string, number> = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0 };
  if (key in steps) return buttons[steps[key]];
  if (key === "End") return buttons.at(-1);
  const down = { ArrowDown: 1, ArrowUp: -1 }[key] ?? 0;
  const origin = from.getBoundingClientRect();
  return buttons
    .map((each) => ({ each, box: each.getBoundingClientRect() }))
    .map(({ each, box }) => ({ each, x: box.x - origin.x, y: (box.y - origin.y) * down }))
    .filter(({ y }) => y > origin.height / 2)
    .sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y))[0]?.each;
}

/** The arrow keys, Home and End move within a toolbar. */
export function watchToolbars(): void {
  const around = ({ target }: Event) => {
    const toolbar = (target as Element).closest("[role=toolbar]");
    return toolbar === null ? [] : buttonsIn(toolbar);
  };
  document.addEventListener("focusin", (event) => {
    for (const each of around(event)) each.tabIndex = each === event.target ? 0 : -1;
  });
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const next = neighbour(around(event), event.target as HTMLElement, event.key);
    if (next === undefined) return;
    event.preventDefault();
    next.focus();
  });
}
