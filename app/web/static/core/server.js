// The client library, set up for this page.
import { Client } from "../client/index.js";
import { language } from "../words/index.js";
import { pause, redraw, thisVisit } from "./page.js";
import { setClockBy } from "./server-time.js";

export { Problem, nullIf } from "../client/problem.js";

// Found from this file's own address, so that a proxy may put the server under any path.
export const SERVER = new URL("../..", import.meta.url);
// Longer than this, a person would rather be told than wait.
const LONGEST_WAIT_SECONDS = 5;
const ASK_AGAIN_MS = 3_000;

/** False from a request that went unanswered until the next one that is answered. */
export let connected = true;

/**
 * Unless it is given another signal, its calls end when the person leaves the screen.
 * @param {Partial<Player> | null} player @param {ConstructorParameters<typeof Client>[1]} [settings]
 */
export const as = (player, settings) =>
  new Client(SERVER, {
    lang: language,
    signal: thisVisit(),
    longestWait: LONGEST_WAIT_SECONDS,
    fetch: fetchAndSetClock,
    onStatus: (trouble) => setConnected(!trouble || trouble.status === 429 || trouble.status === 500),
    ...player,
    ...settings,
  });

/** Reading a match is nothing that the person could do less of, so it waits its turn. @param {Player | null} [player] */
export const patiently = (player = null) => as(player, { longestWait: 60 });

/** @type {typeof fetch} */
async function fetchAndSetClock(...asked) {
  const askedAt = Date.now();
  const answer = await fetch(...asked);
  if (answer.status < 500) setClockBy(answer, askedAt);
  return answer;
}

/** @param {boolean} answered */
function setConnected(answered) {
  if (connected === answered) return;
  connected = answered;
  redraw();
  // The request that found the server away may end with its screen. This one outlasts it.
  const askAgain = async () => connected || as(null, { signal: undefined }).request("GET", "/v1/keys");
  if (!connected) pause(ASK_AGAIN_MS).then(askAgain).catch(() => {});
}
