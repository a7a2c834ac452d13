// One action at a time, and whatever goes wrong becomes a sentence.
import { t } from "../words/index.js";
import { pause, redraw, thisVisit } from "./page.js";
import { Problem } from "./server.js";

// A double tap asks once, even of a button that is still there afterwards.
const DOUBLE_TAP_MS = 300;

/** A failure that is already put in the person's language. */
export class Mistake extends Error {}

/** The visit whose action is under way: it holds up no later screen. @type {AbortSignal | null} */
let actingIn = null;
export let notice = "";

export const busy = () => actingIn === thisVisit();

/** @param {string} sentence empty to take the notice down */
export function notify(sentence) {
  notice = sentence;
  redraw();
}

/** Runs what the person asked for, unless something else is under way. @param {() => unknown} action */
export async function attempt(action) {
  if (busy()) return;
  notice = "";
  const visit = (actingIn = thisVisit());
  redraw();
  const doubleTapOver = pause(DOUBLE_TAP_MS);
  try {
    await action();
    redraw();
  } catch (error) {
    report(error);
  }
  await doubleTapOver;
  if (actingIn === visit) actingIn = null;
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
  if (error instanceof Problem) return t.refusals[error.code] ?? refusedAs(error);
  console.error(error);
  return t.unexpected;
}

/** @param {Problem} refusal */
function refusedAs({ code, status, field, message, retryAfter }) {
  if ((status ?? 0) >= 500) return t.unexpected;
  if (code === "rate_limited") return t.tooSoon(Math.ceil(retryAfter ?? 0));
  return t.badFields[field?.match(/^\w+/)?.[0] ?? ""] ?? t.refused(message);
}
