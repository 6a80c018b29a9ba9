// What the library has to show and say: the cards' faces and names, and its phrases.

import { byId } from "./dom.js";

/** @type {Catalogue} */
export let catalogue;

export async function loadCatalogue() {
  const [faces, words] = await Promise.all([fetch("faces.svg"), fetch("catalogue.json")]);
  const picture = new DOMParser().parseFromString(await faces.text(), "image/svg+xml");
  byId("faces").append(picture.documentElement);
  catalogue = await words.json();
}
