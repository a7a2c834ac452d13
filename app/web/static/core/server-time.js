// Deadlines are in the server's time, and a device's own clock may be wrong.

// `Date` counts whole seconds, and may be a second old when it is sent.
const HEADER_AGE_MS = 2_000;

/** The server's clock is ahead of this one by at least `least` and at most `most`. */
let [least, most] = [-Infinity, Infinity];

export function serverNow() {
  const mayBeRight = least <= 0 && most >= 0;
  return Date.now() + (mayBeRight ? 0 : Math.min(least + 500, most));
}

/** Each answer narrows the bounds. @param {Response} answer @param {number} askedAt */
export function setClockBy(answer, askedAt) {
  const date = Date.parse(answer.headers.get("Date") ?? "");
  if (Number.isNaN(date)) return;
  const [low, high] = [date - Date.now(), date + HEADER_AGE_MS - askedAt];
  const wasSetMeanwhile = low > most || high < least;
  [least, most] = wasSetMeanwhile ? [low, high] : [Math.max(least, low), Math.min(most, high)];
}
