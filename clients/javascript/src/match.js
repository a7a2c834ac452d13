import { freshEntropy } from "./crypto.js";
import { nullIf, ofASeenMatch } from "./problem.js";
import { join, notAsSent } from "./seating.js";

/** @import {AnyView, Cancellable, Entry, Evidence, Following, Move, Schemas, Update, View} from "../shapes.js" */
/** @import {Session} from "./session.js" */

/** @typedef {Cancellable & {seat?: number | null}} AsSeat `seat` is for a player who holds several */

const NEVER_SIGNED = ["add_bot", "remove_seat", "leave"];

/** A match, as one client takes part in it or watches it. */
export class Match {
  #session;

  /** @param {Session} session @param {string} id @param {AnyView | null} [opening] */
  constructor(session, id, opening = null) {
    this.#session = session;
    this.id = id;
    /** The view that creating or joining it gave. */
    this.opening = /** @type {View | null} */ (opening);
    /** The room's code, as it was then. */
    this.code = opening?.code ?? null;
  }

  /** @param {AsSeat & {version?: number}} [options] */
  async view(options) {
    const asking = { ...options, id: this.id };
    return /** @type {View} */ (await this.#session.http.request("GET", "/v1/matches/{id}", asking));
  }

  /** Every entry after a version, as this caller may see it. @param {AsSeat & {after?: number}} [options] */
  async log({ signal, seat, after = 0 } = {}) {
    /** @type {Entry[]} */
    const entries = [];
    for (;;) {
      const last = entries.at(-1);
      const asking = { id: this.id, seat, limit: 1000, after: last?.version ?? after, after_hash: last?.hash, signal };
      const page = await this.#session.http.request("GET", "/v1/matches/{id}/log", asking);
      entries.push(...page.entries);
      if (after + entries.length >= page.latest_version || !page.entries.length) return entries;
    }
  }

  /**
   * The present version, or those that follow `after`: each once and in order, until the match is over.
   * @param {AsSeat & Following & {after?: {version: number, hash: string}}} [options]
   * @returns {AsyncGenerator<Update, void, undefined>}
   */
  async *updates({ seat, after, ...following } = {}) {
    if (after !== undefined && !after?.hash) throw new TypeError("after takes a view, for its version and its hash.");
    let seen = after;
    if (after && this.#session.id) this.#session.keepReceiptSoon({ ...after, id: this.id });
    const place = () => ({ id: this.id, seat, after: seen?.version, after_hash: seen?.hash });
    try {
      for await (const update of this.#session.http.stream("/v1/matches/{id}/stream", place, following)) {
        if (!update) continue;
        const { view } = update;
        // The first view and the last, and `send` for each command, cover all that lies between.
        if ((!seen || view.result) && this.#session.isSeatedIn(view)) this.#session.keepReceiptSoon(view);
        seen = { version: view.version, hash: view.hash };
        const isLast = view.result !== null;
        yield update;
        if (isLast) return;
      }
    } catch (error) {
      if (!seen) throw error;
      ofASeenMatch(error);
    }
  }

  /**
   * Makes a move that was chosen from `view`. Gives `null` if the match has moved on since.
   * @param {Move} move @param {AnyView} view @param {Cancellable} [options]
   */
  async play(move, view, options) {
    if (!move || !view?.hash) throw new TypeError("play takes a move, and the view that it was chosen from.");
    return this.send(move, { ...options, view }).catch(nullIf("version_conflict"));
  }

  /** Deals, with fresh entropy. @param {Cancellable & {view?: AnyView, partner?: number}} [options] */
  start({ partner, ...options } = {}) {
    return this.send({ type: "start", ...(partner === undefined ? {} : { partner }) }, options);
  }

  /** Holds whatever else happens meanwhile. @param {AsSeat} [options] */
  async resign(options) {
    for (;;) {
      const update = await this.send({ type: "resign" }, options).catch(nullIf("version_conflict"));
      if (update) return update;
    }
  }

  /**
   * Any command, signed if it can be. With a `view`, it holds only for that version.
   * @param {Schemas["Command"]} command @param {AsSeat & {view?: AnyView}} [options]
   */
  async send(command, { view, seat, signal } = {}) {
    const session = this.#session;
    const signable = !NEVER_SIGNED.includes(command.type);
    if (signable) view ??= await this.view({ seat, signal });
    // The host's commands need no seat, even on a shared device.
    const actor = seat ?? view?.you ?? (command.type === "start" ? view?.host : null) ?? null;
    if (command.type === "start" && view) command = { ...command, entropy: await this.#entropyToStart(view) };
    const key = signable && view && (await session.keyOf(view, actor));
    const body = {
      command,
      seat: seat ?? view?.you,
      expected_version: view?.version,
      expected_hash: view?.hash,
      signature: key && view && actor !== null ? key.sign(command, actor, view) : undefined,
    };
    const asked = session.http.request("POST", "/v1/matches/{id}/commands", { id: this.id, body, signal });
    const update = /** @type {Update} */ (await (view ? asked.catch(ofASeenMatch) : asked));
    if (signable) session.keepReceiptSoon(update.view);
    if (command.type === "start" && view) checkStart(command, view, update);
    return update;
  }

  /** Says something to those seated. @param {string} text @param {Cancellable} [options] */
  say(text, { signal } = {}) {
    return this.#session.http.request("POST", "/v1/matches/{id}/messages", { id: this.id, body: { text }, signal });
  }

  /** All that was said after a number, oldest first. @param {Cancellable & {after?: number}} [options] */
  async messages(options) {
    const said = [];
    for await (const each of this.#session.http.list("/v1/matches/{id}/messages", { ...options, id: this.id })) said.push(each);
    return said;
  }

  /** Opens the rematch, or joins it. @param {Cancellable} [options] */
  async rematch({ signal } = {}) {
    const view = await join(this.#session, "/v1/matches/{id}/rematch", this.id, signal);
    return opened(this.#session, view);
  }

  /** What the store holds of this match. */
  kept() {
    return this.#session.kept(this.id);
  }

  /** Once the match is over: the one file that `tapete verify` needs. @param {Cancellable} [options] @returns {Promise<Evidence>} */
  async evidence({ signal } = {}) {
    const session = this.#session;
    const exported = await session.http.request("GET", "/v1/matches/{id}/export", { id: this.id, signal });
    const view = await this.view({ signal });
    await session.keepReceipt(view, signal);
    const { receipts } = await this.kept();
    const { items } = await session.http.request("GET", "/v1/keys", { signal });
    const retired = items.flatMap((key) => (key.retired ? key.public_key : []));
    const known = receipts.find(({ public_key }) => !retired.includes(public_key)) ?? exported.receipt;
    const mine = await session.keyOf(view, view.seats.findIndex((seat) => seat.player_id === session.id));
    const keys = { public_key: known.public_key, player_key: mine?.public ?? null };
    return { format: "tapete-evidence/1", export: exported, receipts, ...keys };
  }

  /** @param {AnyView} lobby */
  async #entropyToStart({ version }) {
    const entropy = freshEntropy();
    await this.#session.keep(this.id, ({ starts }) => ({ starts: [...starts, { version: version + 1, entropy }] }));
    return entropy;
  }
}

/** @param {Session} session @param {AnyView} view */
export const opened = (session, view) => /** @type {Match & {opening: View}} */ (new Match(session, view.id, view));

/**
 * Having read the entropy, the server must change neither it, the seed nor the seats, and put nothing before it.
 * @param {Schemas["Start"]} command @param {AnyView} lobby @param {Update} update
 */
function checkStart({ entropy, partner }, lobby, { version, entry, view }) {
  const event = entry.events.find((each) => each.type === "match_started");
  const isPartner = (/** @type {number} */ seat) => view.seats[seat]?.team === view.seats[view.host ?? 0]?.team;
  // Seats change places only to bring the partner into the host's team.
  const isSeated = partner === undefined || isPartner(partner) ? !event?.order : isPartner(event?.order?.indexOf(partner) ?? partner);
  const started = event?.entropy === entropy && isSeated;
  if (!started || version !== lobby.version + 1 || view.commitment !== lobby.commitment) {
    throw notAsSent("start", lobby.id);
  }
}
