// Reads server-sent events with `fetch`. Unlike an `EventSource`, that shows the heartbeats, so a
// connection that died while the phone slept is noticed and opened again.
import { Refusal } from "./http.js";
import { shrug } from "./persistence.js";
import { inFront } from "./windows.js";

const LONGEST_SILENCE_MS = 35_000;
const RECONNECT_MS = 1_000;
const GLANCE_MS = 800;
const WHILE_HIDDEN_MS = 10_000;

/**
 * @typedef {object} Following
 * @property {AbortSignal} until
 * @property {(signal: AbortSignal, lastId: string) => Promise<Response["body"]>} open
 * @property {(messages: any[]) => void} receive
 * @property {number} pause between two glances
 * @property {() => boolean} [holds] whether to stay connected, or to hang up after a glance
 * @property {() => boolean} [done]
 */

/**
 * Hands over every message, across any failure, and throws only a refusal that is final.
 * @param {Following} following
 */
export async function follow(following) {
  const place = { lastId: "" };
  const { until, pause, holds = inFront, done } = following;
  while (!until.aborted && !done?.()) {
    await listenOnce(following, place);
    await rest(holds() ? RECONNECT_MS : pause);
  }
}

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

/** @param {Following} following @param {{lastId: string}} place */
async function listenOnce({ until, open, receive, holds = inFront }, place) {
  const line = new AbortController();
  const { signal } = line;
  const hangUp = () => line.abort();
  let [watchdog, answered] = [0, false];
  const expectMore = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(hangUp, answered && !holds() ? GLANCE_MS : LONGEST_SILENCE_MS);
  };
  until.addEventListener("abort", hangUp, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || hangUp(), { signal });
  addEventListener("online", hangUp, { signal });
  addEventListener("frontchange", expectMore, { signal });
  try {
    expectMore();
    const body = await open(signal, place.lastId);
    if (!body) return;
    answered = true;
    expectMore();
    for await (const messages of messagesOf(body)) {
      expectMore();
      receive(messages.flatMap(({ data }) => (data ? [JSON.parse(data)] : [])));
      place.lastId = messages.filter(({ id }) => id).at(-1)?.id ?? place.lastId;
    }
  } catch (error) {
    if (error instanceof Refusal && error.final) throw error;
    // A connection that breaks is a `TypeError`. The next one resumes from this one.
    if (!(error instanceof TypeError)) shrug(error);
  } finally {
    clearTimeout(watchdog);
    hangUp();
  }
}

/** The whole messages of each chunk, as their fields. @param {NonNullable<Response["body"]>} body */
async function* messagesOf(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const blocks = (unfinished + chunk.value).split("\n\n");
    unfinished = blocks.pop() ?? "";
    yield blocks.map((block) => ({ id: field(block, "id"), data: field(block, "data") }));
  }
}

/** @param {string} block @param {string} name */
const field = (block, name) =>
  block
    .split("\n")
    .find((line) => line.startsWith(`${name}:`))
    ?.slice(name.length + 1)
    .trim();
