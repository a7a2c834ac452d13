import { language } from "../words/index.js";
import { pause, redraw, thisVisit } from "./page.js";
import { setClockBy } from "./server-time.js";

// Found from this file's own address, so that a proxy may put the server under any path.
const SERVER = new URL("../..", import.meta.url);
const TIMEOUT_MS = 15_000;
const LONGEST_BACKOFF_MS = 3_000;
const UNAVAILABLE = [408, 502, 503, 504];
const TRIES_AT_A_FAULT = 3;

/** The server said no. */
export class Refusal extends Error {
  /** @param {{code?: string, detail?: string, status?: number, field?: string | null}} problem */
  constructor({ code = "", detail, status = 400, field }) {
    super(detail);
    this.code = code;
    this.status = status;
    this.field = field;
  }

  /** Whether asking again would get the same answer. One with no code came from a proxy. */
  get final() {
    return this.code !== "" && this.status < 500 && this.status !== 429;
  }
}

/**
 * For `catch`: turns these refusals into `null`.
 * @param {string[]} codes @returns {(error: unknown) => null}
 */
export const nullIf =
  (...codes) =>
  (error) => {
    if (error instanceof Refusal && codes.includes(error.code)) return null;
    throw error;
  };

/** False from a request that went unanswered until the next one that is answered. */
export let connected = true;

/** 128 random bits. `crypto.randomUUID` would do, but plain HTTP does not have it. */
export const randomText = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

/**
 * @typedef {object} Asking
 * @property {string} [token]
 * @property {Record<string, string | number | null | undefined>} [query]
 * @property {object | string} [body] a string is JSON already
 * @property {string} [method] by default POST with a body, and else GET
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal] replaces the usual time limit, and the visit
 */

/** @param {string} path @param {Asking["query"]} [query] */
export function serverAddress(path, query = {}) {
  const address = new URL(`.${path}`, SERVER);
  for (const [name, value] of Object.entries(query)) {
    if (value !== null && value !== undefined) address.searchParams.set(name, String(value));
  }
  return address.href;
}

/**
 * Asks until the server answers or the person leaves the screen.
 * Every try carries the same idempotency key, so a lost answer never makes a second move.
 * @template T
 * @param {string} path
 * @param {Asking} asking
 * @param {(response: Response) => Promise<T>} read is part of the try: an answer can break off
 */
export async function request(path, asking, read) {
  const wanted = asking.signal ?? thisVisit();
  const address = serverAddress(path, { lang: language, ...asking.query });
  const init = requestInit(asking);
  for (let tries = 1; ; tries += 1) {
    const signal = asking.signal ?? AbortSignal.timeout(TIMEOUT_MS);
    const answer = await tryOnce(address, { ...init, signal }, read).catch(() => null);
    wanted.throwIfAborted();
    setConnected(answer !== null);
    if (answer instanceof Refusal) {
      // Reading a match is nothing that the person could do less of, so it waits its turn.
      const waits = answer.status === 429 && !init.method && path.startsWith("/v1/matches/");
      if (!waits && (answer.status < 500 || tries >= TRIES_AT_A_FAULT)) throw answer;
    } else if (answer) return answer.content;
    await pause(Math.min(125 * 2 ** tries, LONGEST_BACKOFF_MS));
    wanted.throwIfAborted();
  }
}

/** @param {string} path @param {Asking} [asking] */
export const requestJson = (path, asking = {}) =>
  request(path, asking, async (answer) => (answer.status === 204 ? null : answer.json()));

/**
 * Gives `null` when the server cannot answer just now.
 * @template T
 * @param {string} address @param {RequestInit} init @param {(response: Response) => Promise<T>} read
 */
async function tryOnce(address, init, read) {
  const askedAt = Date.now();
  const response = await fetch(address, init);
  const { ok, status } = response;
  if (UNAVAILABLE.includes(status)) return null;
  setClockBy(response, askedAt);
  if (ok) return { content: await read(response) };
  const isOurs = response.headers.get("Content-Type")?.startsWith("application/problem+json");
  const problem = isOurs ? await response.json() : { detail: `HTTP ${status}` };
  return new Refusal({ ...problem, status });
}

/** @param {Asking} asking @returns {RequestInit} */
function requestInit({ token, body, method, headers: own }) {
  const headers = new Headers(own);
  if (token) headers.set("Authorization", `Bearer ${token}`);
  // Without `no-store`, a hand would stay in the cache of a device that is passed round.
  if (body === undefined) return { method, headers, cache: "no-store" };
  headers.set("Content-Type", "application/json");
  headers.set("Idempotency-Key", randomText());
  const text = typeof body === "string" ? body : JSON.stringify(body);
  return { method: method ?? "POST", headers, body: text };
}

/** @param {boolean} answered */
function setConnected(answered) {
  if (connected === answered) return;
  connected = answered;
  redraw();
  // The request that found the server away may end with its screen. This one outlasts it.
  if (!connected) pause(LONGEST_BACKOFF_MS).then(askAfterServer);
}

async function askAfterServer() {
  while (!connected) {
    await requestJson("/v1/keys", { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => {});
  }
}
