// One action at a time, and whatever goes wrong becomes a sentence.
import { t } from "../words/index.js";
import { Refusal } from "./http.js";
import { pause, redraw } from "./page.js";

// The second half of a double tap must not land on what the first half brought up.
const DOUBLE_TAP_MS = 300;

/** A failure that is already put in the person's language. */
export class Mistake extends Error {}

let underWay = 0;
export let notice = "";

export const busy = () => underWay > 0;

/** @param {string} sentence empty to take the notice down */
export function notify(sentence) {
  notice = sentence;
  redraw();
}

/** Runs what the person asked for, unless something else is under way. @param {() => unknown} action */
export async function attempt(action) {
  if (busy()) return;
  notice = "";
  await withTapsIgnored(action);
}

/** @param {() => unknown} action */
export async function withTapsIgnored(action) {
  underWay += 1;
  redraw();
  const doubleTapOver = pause(DOUBLE_TAP_MS);
  try {
    await action();
    redraw();
  } catch (error) {
    report(error);
  }
  await doubleTapOver;
  underWay -= 1;
  redraw();
}

/** @param {unknown} error */
export function report(error) {
  if (!wasCalledOff(error)) notify(explain(error));
}

/** @param {unknown} error */
export const wasCalledOff = (error) => error instanceof DOMException && error.name === "AbortError";

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof Mistake) return error.message;
  if (error instanceof Refusal) return t.refusals[error.code] ?? t.refused(error.message);
  console.error(error);
  return t.unexpected;
}
