// Whatever the page does unasked goes through here, so that no failure ends it.
import { wasCalledOff } from "./actions.js";
import { Refusal } from "./http.js";
import { pause, redraw, thisVisit } from "./page.js";

const RETRY_MS = 2_000;
const WHILE_HIDDEN_MS = 10_000;

/** Lets pass what the network and the server do to us, but not our own faults. @param {unknown} error */
export function shrug(error) {
  if (!(error instanceof Refusal || wasCalledOff(error))) console.error(error);
}

/**
 * Tries until it works, the server refuses for good, or the visit ends.
 * @template T @param {() => Promise<T>} action
 */
export async function insist(action) {
  const visit = thisVisit();
  for (;;) {
    try {
      return await action();
    } catch (error) {
      if (!(error instanceof Refusal) || error.final) throw error;
    }
    await pause(RETRY_MS);
    visit.throwIfAborted();
  }
}

/**
 * Runs `action` after each pause, for as long as the screen is open.
 * @param {number} milliseconds @param {() => unknown} action
 */
export async function every(milliseconds, action) {
  const visit = thisVisit();
  for (;;) {
    await rest(milliseconds);
    if (visit.aborted) return;
    await Promise.resolve().then(action).then(redraw).catch(shrug);
  }
}

/** A pause that is long in a hidden tab, and ends when that is shown. @param {number} milliseconds */
export function rest(milliseconds) {
  const signal = AbortSignal.timeout(Math.max(milliseconds, document.hidden ? WHILE_HIDDEN_MS : 0));
  return new Promise((resolve) => {
    signal.addEventListener("abort", resolve);
    document.addEventListener("visibilitychange", resolve, { signal });
  });
}
