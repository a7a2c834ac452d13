// Reads a match's server-sent events with `fetch`. Unlike an `EventSource`, that shows the
// heartbeats, so a connection that died while the phone slept is noticed and opened again.
import * as api from "../core/api.js";
import { Refusal } from "../core/http.js";
import { pause, thisVisit } from "../core/page.js";

const LONGEST_SILENCE_MS = 35_000;
const RECONNECT_MS = 1_000;
// A browser has six connections to a host for all its tabs, so a hidden tab only glances.
const GLANCE_MS = 1_000;
const BETWEEN_GLANCES_MS = 10_000;

/** @param {{status: string}} match */
export const isOver = ({ status }) => status === "finished" || status === "abandoned";

/**
 * Hands over every update after `view`, in order, until the match or the visit ends.
 * @param {View} view @param {Player | null} player @param {(updates: Update[]) => void} receive
 */
export async function follow(view, player, receive) {
  const visit = thisVisit();
  let latest = view;
  while (!isOver(latest) && !visit.aborted) {
    await listenOnce(latest, player, (updates) => {
      latest = updates.at(-1)?.view ?? latest;
      receive(updates);
    });
    await (document.hidden ? untilShown(BETWEEN_GLANCES_MS) : pause(RECONNECT_MS));
  }
}

/** @param {View} view @param {Player | null} player @param {(updates: Update[]) => void} receive */
async function listenOnce(view, player, receive) {
  const line = new AbortController();
  const { signal } = line;
  const hangUp = () => line.abort();
  let watchdog = 0;
  const expectMore = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(hangUp, document.hidden ? GLANCE_MS : LONGEST_SILENCE_MS);
  };
  thisVisit().addEventListener("abort", hangUp, { signal });
  document.addEventListener("visibilitychange", hangUp, { signal });
  window.addEventListener("online", hangUp, { signal });
  try {
    expectMore();
    const body = await api.stream(view.id, player, view.version, signal);
    if (!body) return;
    for await (const lines of linesOf(body)) {
      expectMore();
      const data = lines.filter((text) => text.startsWith("data:"));
      receive(data.map((text) => JSON.parse(text.slice("data:".length))));
    }
  } catch (error) {
    // Anything but a refusal is a broken connection, and the next one resumes from this one.
    if (error instanceof Refusal && error.code !== "rate_limited") throw error;
  } finally {
    clearTimeout(watchdog);
    hangUp();
  }
}

/** The whole lines of each chunk. @param {NonNullable<Response["body"]>} body */
async function* linesOf(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield lines;
  }
}

/** @param {number} atMost */
function untilShown(atMost) {
  const signal = AbortSignal.timeout(atMost);
  return new Promise((resolve) => {
    signal.addEventListener("abort", resolve);
    document.addEventListener("visibilitychange", resolve, { signal });
  });
}
