// Requests and streams that outlast a bad network.
import { randomHex } from "./crypto.js";
import { Line, pause } from "./line.js";
import { Problem } from "./problem.js";
import { EventParser } from "./sse.js";

/** @import {Answer, Following, Item, Listing, Method, Rest, Route} from "../shapes.js" */

// The first tries are short, since a turn's clock may be running. Later ones allow for long work.
const PATIENCE_SECONDS = [6, 6, 6, 30];
// A stream has a heartbeat every 10 seconds.
const SILENCE_SECONDS = 12;
const LONGEST_BACKOFF_SECONDS = 2;
const TRIES_AT_A_FAULT = 3;

/**
 * @typedef {object} Settings
 * @property {string} [token]
 * @property {"en" | "es"} [lang] fills the views' `words`, and is the language of problems
 * @property {AbortSignal} [signal] cancels every call
 * @property {number} [longestWait] in seconds. A request is not repeated after a longer `Retry-After`.
 * @property {(trouble: Problem | null) => void} [onStatus] is told why a try is to be repeated, and `null` when the server answers
 * @property {typeof fetch} [fetch]
 */

/** @typedef {Record<string, any>} Parameters those of the path and of the query */

export class Connection {
  /** @param {string | URL} url @param {Settings} settings */
  constructor(url, settings) {
    if (!/^https?:\/\//i.test(String(url))) throw new TypeError(`"${url}" must start with http:// or https://`);
    const { origin, pathname } = new URL(url);
    this.url = origin + pathname.replace(/(\/v1)?\/*$/, "");
    this.settings = settings;
  }

  /**
   * Asks until the server answers. Every try has the same key, so nothing is done twice.
   * @template {Method} M @template {Route<M>} R
   * @param {M} method @param {R} route @param {Rest<M, R>} rest @returns {Promise<Answer<M, R>>}
   */
  async request(method, route, ...rest) {
    const { signal, body, ...parameters } = /** @type {Parameters} */ (rest[0] ?? {});
    const [address, init] = [this.#address(route, parameters), this.#init(method, body)];
    let mayBeDone = false;
    for (let tries = 0, faults = 0; ; tries += 1) {
      const line = new Line(this.settings.signal, signal);
      const seconds = patience(tries) + Number(parameters.wait ?? 0);
      try {
        const content = await contentOf(await this.#send(line, seconds, address, init), line, seconds);
        this.settings.onStatus?.(null);
        return content;
      } catch (problem) {
        if (!(problem instanceof Problem)) throw problem;
        const givesUp =
          !problem.passing ||
          (problem.status === 500 && (faults += 1) === TRIES_AT_A_FAULT) ||
          (problem.retryAfter ?? 0) > (this.settings.longestWait ?? 60);
        this.settings.onStatus?.(givesUp ? null : problem);
        if (givesUp && mayBeDone && method === "DELETE" && problem.status === 404) return /** @type {any} */ (null);
        if (givesUp) throw problem;
        mayBeDone = true;
        await pause(backoff(tries, problem.retryAfter), this.settings.signal, signal);
      } finally {
        line.hangUp();
      }
    }
  }

  /**
   * @template {Listing} R
   * @param {R} route @param {Rest<"GET", R>} rest @returns {AsyncGenerator<Item<R>, void, undefined>}
   */
  async *list(route, ...rest) {
    /** @type {Parameters} */
    const asking = { ...rest[0] };
    asking.limit ??= 200;
    for (;;) {
      const page = await this.request("GET", route, .../** @type {Rest<"GET", R>} */ (/** @type {unknown} */ ([asking])));
      const { items, next } = /** @type {{items: Item<R>[], next: string | number | null}} */ (page);
      yield* items;
      // The feed and messages go on for ever, so their `next` is always a number.
      if (typeof next === "number" ? items.length < asking.limit : !next) return;
      asking[typeof next === "number" ? "after" : "cursor"] = next;
    }
  }

  /**
   * A stream's messages, across any failure that may pass. `null` marks each connection.
   * @param {string} route @param {() => Parameters} parameters is asked again for each connection
   * @param {Following} following @returns {AsyncGenerator<any, void, undefined>}
   */
  async *stream(route, parameters, { signal, pacing }) {
    const init = this.#init("GET");
    const parser = new EventParser();
    for (let tries = 0; ; tries += 1) {
      const line = new Line(this.settings.signal, signal);
      let [hungUp, retryAfter] = [false, /** @type {number | null} */ (null)];
      const heard = pacing?.during({ signal: line.signal, hangUp: () => ((hungUp = true), line.hangUp()) });
      try {
        if (parser.lastId) init.headers.set("Last-Event-ID", parser.lastId);
        const response = await this.#send(line, patience(tries), this.#address(route, parameters()), init);
        if (response.status === 204) return;
        if (!isOfType(response, "text/event-stream")) throw notTapete(response);
        this.settings.onStatus?.(null);
        parser.begin();
        tries = 0;
        yield null;
        heard?.();
        for await (const text of line.read(response, SILENCE_SECONDS)) {
          heard?.();
          for (const message of parser.take(text)) {
            yield message;
            line.throwIfCancelled();
          }
        }
        retryAfter = parser.retrySeconds;
      } catch (problem) {
        if (!(problem instanceof Problem && problem.passing)) throw problem;
        if (!hungUp) this.settings.onStatus?.(problem);
        retryAfter = problem.retryAfter;
      } finally {
        line.hangUp();
      }
      await pause(backoff(tries, retryAfter), this.settings.signal, signal);
      await pacing?.between();
    }
  }

  /** @param {string} route @param {Parameters} parameters */
  #address(route, parameters) {
    const filled = route.replace(/\{(\w+)\}/g, (_, name) => {
      if (parameters[name] === undefined) throw new TypeError(`${route} needs its ${name}.`);
      return encodeURIComponent(parameters[name]);
    });
    const address = new URL(this.url + filled);
    for (const [name, value] of Object.entries({ lang: this.settings.lang, ...parameters })) {
      const isGiven = value !== null && value !== undefined;
      if (isGiven && !route.includes(`{${name}}`)) address.searchParams.set(name, value);
    }
    return address.href;
  }

  /** @param {Method} method @param {object | string} [body] a string is JSON already @returns {RequestInit & {headers: Headers}} */
  #init(method, body) {
    const headers = new Headers();
    if (this.settings.token) headers.set("Authorization", `Bearer ${this.settings.token.trim()}`);
    if (method === "POST") headers.set("Idempotency-Key", randomHex());
    if (body !== undefined) headers.set("Content-Type", "application/json");
    const text = typeof body === "object" ? JSON.stringify(body) : body;
    // Without `no-store`, a hand would stay in the cache of a device that is passed round.
    return { method, headers, body: text, cache: "no-store", redirect: "manual" };
  }

  /** One try, up to the head of a good answer. @param {Line} line @param {number} seconds @param {string} address @param {RequestInit} init */
  async #send(line, seconds, address, init) {
    const send = this.settings.fetch ?? fetch;
    const response = await line.within(seconds, send(address, { ...init, signal: line.signal }));
    if (response.ok) return response;
    if (!isOfType(response, "application/problem+json")) throw notTapete(response);
    const problem = await contentOf(response, line, seconds);
    throw new Problem({ ...problem, status: response.status, retryAfter: retryAfterOf(response) });
  }
}

/** @param {number} tries */
const patience = (tries) => PATIENCE_SECONDS[Math.min(tries, PATIENCE_SECONDS.length - 1)] ?? 0;

/** With jitter, so that clients do not all come back at once. @param {number} tries @param {number | null} asked */
const backoff = (tries, asked) =>
  asked
    ? asked + Math.random() / 4
    : Math.min(2 ** tries / 4, LONGEST_BACKOFF_SECONDS) * (1 - Math.random() / 2);

/** @param {Response} response @param {string} type */
const isOfType = ({ headers }, type) => headers.get("Content-Type")?.startsWith(type);

/** A proxy may give a date. @param {Response} response */
function retryAfterOf({ headers }) {
  const asked = headers.get("Retry-After") ?? "";
  const seconds = /^\d+$/.test(asked) ? Number(asked) : (Date.parse(asked) - Date.now()) / 1000;
  return seconds > 0 ? seconds : undefined;
}

/** @param {Response} response */
function notTapete(response) {
  // A browser hides a redirect's status.
  const status = response.status || 302;
  const detail = `The answer was a ${status}, and not as a Tapete server gives it.`;
  return new Problem({ code: "not_tapete", detail, status, retryAfter: retryAfterOf(response) });
}

/** @param {Response} response @param {Line} line @param {number} seconds @returns {Promise<any>} */
async function contentOf(response, line, seconds) {
  if (response.status === 204) return null;
  let text = "";
  for await (const more of line.read(response, seconds)) text += more;
  if (isOfType(response, "text/plain")) return text;
  try {
    return JSON.parse(text);
  } catch {
    throw notTapete(response);
  }
}
