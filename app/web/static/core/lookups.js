// What a drawing needs from the server, and does not change.
import { pause, redraw } from "./page.js";
import { shrug } from "./persistence.js";

const ASK_AGAIN_MS = 5_000;

/**
 * Gives a function that answers `undefined` until it knows, and then has the page drawn again.
 * @template T @param {(key: string) => Promise<T>} read
 */
export function lookup(read) {
  /** @type {Map<string, T | undefined>} */
  const found = new Map();
  return (/** @type {string} */ key) => {
    if (found.has(key)) return found.get(key);
    found.set(key, undefined);
    read(key)
      .then((value) => found.set(key, value))
      .catch(async (error) => {
        shrug(error);
        await pause(ASK_AGAIN_MS);
        found.delete(key);
      })
      .then(redraw);
    return undefined;
  };
}
