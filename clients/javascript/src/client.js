import { Connection } from "./connection.js";
import { enter, matchesOf, seek } from "./finding.js";
import { Match, opened } from "./match.js";
import { news } from "./news.js";
import { Problem, hasCode } from "./problem.js";
import { create, join } from "./seating.js";
import { Session } from "./session.js";

/** @import {Answer, Cancellable, Following, Listing, Method, NewMatch, Rest, Route, Schemas} from "../shapes.js" */

/** @typedef {import("./session.js").Settings & {name?: string}} Settings */

const FIRST_ANSWER_MS = 10_000;

/**
 * Becomes the player of `token`, or the one that the store has by this `name`, or a new one.
 * With neither, a spectator.
 * @param {string | URL} url @param {Omit<Settings, "id">} [settings]
 */
export async function connect(url, settings = {}) {
  if (typeof settings !== "object") throw new TypeError('connect takes its settings in braces, as in { name: "Ana" }.');
  return signIn(url, settings).catch((error) => {
    if (!hasCode(error, "not_found")) throw error;
    throw new Problem({ ...error, code: "not_tapete", detail: `${url} is a page of a server, and not its address.` });
  });
}

/** @param {string | URL} url @param {Settings} settings */
async function signIn(url, settings) {
  const { records } = new Session(url, settings);
  const { name } = settings;
  const kept = name === undefined || settings.token ? null : await records.get("token", name);
  const token = settings.token ?? kept ?? undefined;
  const http = new Connection(url, { ...settings, token, onStatus: givingUp(settings) });
  if (token !== undefined) {
    const me = await http.request("GET", "/v1/players/me").catch((error) => {
      if (!kept || !hasCode(error, "unauthenticated")) throw error;
      const detail = `${error.message} To be a new player, delete ${records.nameOf("token", name ?? "")} from the store.`;
      throw new Problem({ ...error, detail });
    });
    return new Client(url, { ...settings, token, id: me.id, name: me.name });
  }
  if (name === undefined) return http.request("GET", "/v1/keys").then(() => new Client(url, settings));
  const player = await http.request("POST", "/v1/players", { body: { name } });
  await records.change("token", name, () => player.token);
  return new Client(url, { ...settings, ...player });
}

/** An address that has never answered is more likely wrong than away. @param {Settings} settings */
function givingUp({ onStatus }) {
  const began = performance.now();
  return (/** @type {Problem | null} */ trouble) => {
    const isAnother = trouble?.code === "not_tapete" && [200, 404].includes(trouble.status ?? 0);
    const isLate = trouble?.code === "unreachable" && performance.now() - began > FIRST_ANSWER_MS;
    if (isAnother || isLate) throw trouble;
    onStatus?.(trouble);
  };
}

/** A player at one server, or a spectator. */
export class Client {
  #session;

  /** Makes no request, for one who has `token` and `id` already, or the operator's key. @param {string | URL} url @param {Settings} [settings] */
  constructor(url, settings = {}) {
    this.#session = new Session(url, settings);
    /** Empty for a spectator, as are `name` and `token`. */
    this.id = settings.id ?? "";
    this.name = settings.name ?? "";
  }

  /** Not a field, so that printing the client does not show it. */
  get token() {
    return this.#session.http.settings.token ?? "";
  }

  /** The public key that signs my commands, in hex. A referee asks for it. */
  async key() {
    return (await this.#session.key()).public;
  }

  /** Opens a room, or with `invite` an invitation. @param {NewMatch} settings @param {Cancellable} [options] */
  async create(settings, { signal } = {}) {
    return opened(this.#session, await create(this.#session, settings, signal));
  }

  /** @param {string | null} code a room's @param {Cancellable} [options] */
  async join(code, { signal } = {}) {
    const letters = code?.trim().toUpperCase() ?? "";
    if (!/^[A-Z]+$/.test(letters)) throw new Problem({ code: "room_not_found", detail: "A room's code is letters.", status: 404 });
    return opened(this.#session, await join(this.#session, "/v1/rooms/{code}/join", letters, signal));
  }

  /** Makes no request. @param {string} id */
  match(id) {
    return new Match(this.#session, id);
  }

  /** Those that wait for my answer. @param {Cancellable} [options] */
  async invitations(options) {
    const open = [];
    for await (const match of this.list("/v1/players/me/invitations", options)) open.push(match);
    return open;
  }

  /** @param {string} id the match of an invitation @param {Cancellable} [options] */
  async accept(id, { signal } = {}) {
    return opened(this.#session, await join(this.#session, "/v1/matches/{id}/join", id, signal));
  }

  /** @param {string} id the match of an invitation @param {Cancellable} [options] */
  async decline(id, { signal } = {}) {
    await this.request("POST", "/v1/matches/{id}/decline", { id, signal });
  }

  /** Waits for rivals, and gives the match once it has started. @param {Schemas["NewSeek"]} terms @param {Cancellable} [options] */
  seek(terms, { signal } = {}) {
    return seek(this, this.#session.http, terms, signal);
  }

  /** Enters a tournament, unless I have already. @param {string} id @param {Cancellable} [options] */
  enter(id, { signal } = {}) {
    return enter(this, id, signal);
  }

  /** Enters a tournament, and gives each of my matches in it until it is over or I am out. @param {string} id @param {Cancellable} [options] */
  tournament(id, { signal } = {}) {
    return matchesOf(this, this.#session.http, id, signal);
  }

  /**
   * My matches and invitations as they stand, and then whenever one changes. With `messages`, also what is said in them.
   * @param {Following & {messages?: boolean}} [options]
   */
  updates(options = {}) {
    return news(this.#session, options);
  }

  /**
   * The feed's items, each once and in order: those that follow `after`, or else from now on.
   * @param {Cancellable & {after?: number, type?: Schemas["ItemType"]}} [options]
   * @returns {AsyncGenerator<Schemas["FeedItem"], void, undefined>}
   */
  async *feed({ signal, ...query } = {}) {
    for await (const item of this.#session.http.stream("/v1/feed/stream", () => query, { signal })) {
      if (item) yield item;
    }
  }

  /**
   * Any route, as the OpenAPI document spells it.
   * @template {Method} M @template {Route<M>} R
   * @param {M} method @param {R} route @param {Rest<M, R>} rest @returns {Promise<Answer<M, R>>}
   */
  request(method, route, ...rest) {
    return this.#session.http.request(method, route, ...rest);
  }

  /** The items of every page of a list. @template {Listing} R @param {R} route @param {Rest<"GET", R>} rest */
  list(route, ...rest) {
    return this.#session.http.list(route, ...rest);
  }
}
