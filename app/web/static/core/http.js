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
 * @param {string} path
 * @param {Asking} [asking]
 */
export async function request(path, asking = {}) {
  const visit = thisVisit();
  const address = `.${path}${queryString(asking.query ?? {})}`;
  const init = requestInit(asking);
  for (let backoff = 250; ; backoff = Math.min(backoff * 2, LONGEST_BACKOFF_MS)) {
    const signal = asking.signal ?? AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(address, { ...init, signal }).catch(() => null);
    visit.throwIfAborted();
    asking.signal?.throwIfAborted();
    if (response && ![502, 503, 504].includes(response.status)) return accept(response);
    setConnected(false);
    await pause(backoff);
    visit.throwIfAborted();
  }
}

/** @param {string} path @param {Asking} [asking] */
export async function requestJson(path, asking) {
  const visit = thisVisit();
  const answer = await (await request(path, asking)).json();
  visit.throwIfAborted();
  return answer;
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
async function accept(response) {
  setConnected(true);
  // The header counts whole seconds and may be a second old, so it corrects only a wrong clock.
  const error = Date.now() - Date.parse(response.headers.get("Date") ?? "");
  clockError = Math.abs(error) > 3_000 ? error - 1_000 : 0;
  if (response.ok) return response;
  throw new Refusal(await response.json().catch(() => ({ detail: `HTTP ${response.status}` })));
}

/** @param {boolean} answered */
function setConnected(answered) {
  if (connected === answered) return;
  connected = answered;
  redraw();
}
