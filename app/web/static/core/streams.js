// How this page listens: only the window in front holds its streams, and the others glance.
import { inFront } from "./windows.js";

const GLANCE_MS = 800;
const WHILE_HIDDEN_MS = 10_000;

/**
 * @param {number} pause between two glances @param {() => void} [onAnswer] is called when the stream has connected, and whenever it sends
 * @returns {Pacing}
 */
export const sharedWithOtherWindows = (pause, onAnswer) => ({
  during({ signal, hangUp }) {
    let [timer, answered] = [0, false];
    const leaveWhenQuiet = () => {
      clearTimeout(timer);
      if (answered && !inFront()) timer = setTimeout(hangUp, GLANCE_MS);
    };
    // A connection may have died while the phone slept.
    document.addEventListener("visibilitychange", () => document.hidden || hangUp(), { signal });
    addEventListener("online", hangUp, { signal });
    addEventListener("frontchange", leaveWhenQuiet, { signal });
    return () => {
      answered = true;
      onAnswer?.();
      leaveWhenQuiet();
    };
  },
  between: () => rest(inFront() ? 0 : pause),
});

/** A pause that is long in a hidden tab, and ends when the window is wanted. @param {number} milliseconds */
async function rest(milliseconds) {
  const over = new AbortController();
  await new Promise((resolve) => {
    setTimeout(resolve, Math.max(milliseconds, document.hidden ? WHILE_HIDDEN_MS : 0));
    document.addEventListener("visibilitychange", resolve, { signal: over.signal });
    addEventListener("frontchange", resolve, { signal: over.signal });
  });
  over.abort();
}

/**
 * Hands over together what came together, so that it is drawn once.
 * @template T @param {AsyncIterable<T>} messages @param {(batch: T[]) => unknown} receive
 */
export async function inBatches(messages, receive) {
  /** @type {T[]} */
  const batch = [];
  for await (const message of messages) {
    if (batch.push(message) === 1) setTimeout(() => receive(batch.splice(0)));
  }
}
