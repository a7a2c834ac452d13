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
    fetch: fetchAndHeed,
    onStatus: (trouble) => setConnected(!trouble || trouble.status === 429 || trouble.status === 500),
    ...player,
    ...settings,
  });

/** Reading a match is nothing that the person could do less of, so it waits its turn. @param {Player | null} [player] */
export const patiently = (player = null) => as(player, { longestWait: 60 });

/** For what outlasts the screen that asked for it. @param {Player | null} [player] */
export const lastingly = (player = null) => as(player, { signal: undefined });

/** Any answer tells the server's time, and may tell that a token has ended. @type {typeof fetch} */
async function fetchAndHeed(address, init) {
  const askedAt = Date.now();
  const answer = await fetch(address, init);
  if (answer.status < 500) setClockBy(answer, askedAt);
  // A proxy's own 401 says nothing of the token.
  if (answer.status === 401 && answer.headers.get("Content-Type")?.startsWith("application/problem+json")) {
    const token = new Headers(init?.headers).get("Authorization")?.replace("Bearer ", "");
    if (token) dispatchEvent(new CustomEvent("tokenended", { detail: { token, method: init?.method } }));
  }
  return answer;
}

/** @param {boolean} answered */
function setConnected(answered) {
  if (connected === answered) return;
  connected = answered;
  redraw();
  // The request that found the server away may end with its screen. This one outlasts it.
  const askAgain = async () => connected || lastingly().request("GET", "/v1/keys");
  if (!connected) pause(ASK_AGAIN_MS).then(askAgain).catch(() => {});
}
