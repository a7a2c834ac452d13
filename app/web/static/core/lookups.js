// What a drawing needs from the server, and seldom changes.
import { pause, redraw } from "./page.js";
import { shrug } from "./persistence.js";

const ASK_AGAIN_MS = 5_000;

/**
 * Gives a function that answers `undefined` until it knows, and then has the page drawn again.
 * After its `doubt`, it gives the old answers while it asks anew.
 * @template T @param {(key: string) => Promise<T>} read
 */
export function lookup(read) {
  /** @type {Map<string, T>} */
  const found = new Map();
  const asked = new Set();
  const answer = (/** @type {string} */ key) => {
    if (asked.has(key)) return found.get(key);
    asked.add(key);
    read(key)
      .then((value) => found.set(key, value))
      .catch(async (error) => {
        shrug(error);
        await pause(ASK_AGAIN_MS);
        asked.delete(key);
      })
      .then(redraw);
    return found.get(key);
  };
  return Object.assign(answer, { doubt: () => asked.clear() });
}
