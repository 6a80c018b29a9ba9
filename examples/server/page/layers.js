// Gives each thing that is open over the table an entry in the browser's history, so that Back
// closes it and does not leave the table.

let isGoingBack = false;

const depth = () => Number(history.state?.depth ?? 0);

/** @param {number} count How many are open. */
export function matchHistory(count) {
  if (isGoingBack) return;
  while (depth() < count) history.pushState({ depth: depth() + 1 }, "");
  isGoingBack = depth() > count;
  if (isGoingBack) history.go(count - depth());
}

/** @param {(() => void)[]} layers How to close each that is open, from the lowest up. */
export function followHistory(layers) {
  if (!isGoingBack) for (const close of layers.slice(depth())) close();
  isGoingBack = false;
}
