import { pause, redraw, thisVisit } from "./page.js";

const PATIENCE_MS = 15_000;
const LONGEST_BACKOFF_MS = 3_000;

/** The server said no. */
export class Refusal extends Error {
  /** @param {{code?: string, detail?: string}} problem */
  constructor(problem) {
    super(problem.detail);
    this.code = problem.code ?? "";
  }
}

/** False from a request that went unanswered until the next one that is answered. */
export let connected = true;
let clockError = 0;

/** The time on the server, which is what deadlines are in. */
export const serverNow = () => Date.now() - clockError;

/** 128 random bits. `crypto.randomUUID` would do, but plain HTTP does not have it. */
export const randomText = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

/**
 * @typedef {object} Asking
 * @property {string} [token]
 * @property {Record<string, string | number | null | undefined>} [query]
 * @property {unknown} [body] makes it a POST
 * @property {AbortSignal} [signal] replaces the usual time limit
 */

/**
 * Asks until the server answers or the person leaves the screen.
 * Every try carries the same idempotency key, so a lost answer never makes a second move.
 * @template T
 * @param {string} path
 * @param {Asking} asking
 * @param {(response: Response) => Promise<T>} read is part of the try: an answer can break off
 */
export async function request(path, asking, read) {
  const visit = thisVisit();
  const address = `.${path}${queryString(asking.query ?? {})}`;
  const init = requestInit(asking);
  for (let backoff = 250; ; backoff = Math.min(backoff * 2, LONGEST_BACKOFF_MS)) {
    const signal = asking.signal ?? AbortSignal.timeout(PATIENCE_MS);
    const answer = await tryOnce(address, { ...init, signal }, read).catch(() => null);
    visit.throwIfAborted();
    asking.signal?.throwIfAborted();
    setConnected(answer !== null);
    if (answer instanceof Refusal) throw answer;
    if (answer) return answer.content;
    await pause(backoff);
    visit.throwIfAborted();
  }
}

/** @param {string} path @param {Asking} [asking] */
export const requestJson = (path, asking = {}) => request(path, asking, (answer) => answer.json());

/**
 * Gives `null` when the server cannot answer just now.
 * @template T
 * @param {string} address @param {RequestInit} init @param {(response: Response) => Promise<T>} read
 */
async function tryOnce(address, init, read) {
  const response = await fetch(address, init);
  if ([502, 503, 504].includes(response.status)) return null;
  setClockBy(response);
  if (response.ok) return { content: await read(response) };
  return new Refusal(await response.json().catch(() => ({ detail: `HTTP ${response.status}` })));
}

/** @param {Asking} asking @returns {RequestInit} */
function requestInit({ token, body }) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  // Without `no-store`, a hand would stay in the cache of a device that is passed round.
  if (body === undefined) return { headers, cache: "no-store" };
  headers.set("Content-Type", "application/json");
  headers.set("Idempotency-Key", randomText());
  return { method: "POST", headers, body: JSON.stringify(body) };
}

/** @param {NonNullable<Asking["query"]>} query */
function queryString(query) {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === null || value === undefined ? [] : [[name, String(value)]],
  );
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

/** @param {Response} response */
function setClockBy(response) {
  // The header counts whole seconds and may be a second old, so it corrects only a wrong clock.
  const error = Date.now() - Date.parse(response.headers.get("Date") ?? "");
  clockError = Math.abs(error) > 3_000 ? error - 1_000 : 0;
}

/** @param {boolean} answered */
function setConnected(answered) {
  if (connected === answered) return;
  connected = answered;
  redraw();
}
