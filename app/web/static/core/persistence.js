// Whatever the page does unasked goes through here, so that no failure ends it.
import { wasCalledOff } from "./actions.js";
import { pause, redraw, thisVisit } from "./page.js";
import { Problem } from "./server.js";

const RETRY_MS = 2_000;

/** Lets pass what the network and the server do to us, but not our own faults. @param {unknown} error */
export function shrug(error) {
  if (!(error instanceof Problem || wasCalledOff(error))) console.error(error);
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
      if (!(error instanceof Problem) || !error.passing) throw error;
    }
    await pause(RETRY_MS);
    visit.throwIfAborted();
  }
}

/**
 * Runs `action` after each pause, while the tab is shown, by default until the screen is left.
 * Gives what cuts a pause short, as showing the tab does.
 * @param {number} milliseconds @param {() => unknown} action
 */
export function every(milliseconds, action, visit = thisVisit()) {
  let [timer, running, wanted] = [setTimeout(run, milliseconds), false, false];
  async function run() {
    clearTimeout(timer);
    wanted = true;
    if (running) return;
    running = true;
    while (wanted && !visit.aborted && !document.hidden) {
      wanted = false;
      await Promise.resolve().then(action).then(redraw).catch(shrug);
    }
    running = false;
    if (!wanted) timer = setTimeout(run, milliseconds);
  }
  document.addEventListener("visibilitychange", run, { signal: visit });
  return run;
}
