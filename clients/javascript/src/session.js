// What a client and its matches share: the connection, the player's key and the receipts.
import { Connection } from "./connection.js";
import { Key, isSigned, randomHex } from "./crypto.js";
import { Problem } from "./problem.js";
import { Records } from "./store.js";

/** @import {AnyView, Kept, Receipt, Store} from "../shapes.js" */

/** @typedef {import("./connection.js").Settings & {id?: string, store?: Store}} Settings */
/** @typedef {Pick<AnyView, "id" | "version" | "hash">} Seen */

const RECEIPTS_A_MATCH = 32;
const RECEIPT_TIMEOUT_MS = 10_000;
/** @type {Kept} */
const NOTHING = { receipts: [], starts: [], seated: 0 };

export class Session {
  /** @type {Key | undefined} */
  #key;

  /** @param {string | URL} url @param {Settings} settings */
  constructor(url, settings) {
    this.http = new Connection(url, settings);
    this.records = new Records(settings.store, this.http.url);
    this.id = settings.id ?? "";
  }

  /** It is stored before any server hears of it. */
  async key() {
    if (!this.id) throw new Problem({ code: "unauthenticated", detail: "Connect with a name or a token." });
    return (this.#key ??= new Key(await this.records.change("key", this.id, (kept) => kept ?? randomHex(32))));
  }

  /** @param {AnyView} view */
  isSeatedIn(view) {
    return view.seats.some((seat) => seat.player_id === this.id);
  }

  /** Another device may have sat down, with a key of its own. @param {AnyView} view @param {number | null} seat */
  async keyOf(view, seat) {
    const sitter = seat === null ? undefined : view.seats[seat];
    if (sitter?.player_id !== this.id) return null;
    const key = await this.key();
    return sitter.key === key.public ? key : null;
  }

  /** @param {string} matchId @param {(kept: Kept) => Partial<Kept>} change */
  keep(matchId, change) {
    return this.records.change("match", matchId, (/** @type {Kept | null} */ kept) => {
      const before = kept ?? NOTHING;
      return { ...before, ...change(before) };
    });
  }

  /** @param {string} matchId @returns {Promise<Kept>} */
  async kept(matchId) {
    return (await this.records.get("match", matchId)) ?? NOTHING;
  }

  /** @param {Seen} view @param {AbortSignal} [signal] @param {Connection} [http] */
  async keepReceipt({ id, version, hash }, signal, http = this.http) {
    if ((await this.kept(id)).receipts.some((each) => each.hash === hash)) return;
    const receipt = await http.request("GET", "/v1/matches/{id}/receipt", { id, version, signal });
    // One that is wrongly signed would make the whole evidence unreadable.
    const fits = receipt.match_id === id && receipt.hash === hash && isSigned(receipt);
    if (fits) await this.keep(id, ({ receipts }) => ({ receipts: withOneMore(receipts, receipt) }));
  }

  /** No move waits for it, and it is not cancelled with the call that saw the view. @param {Seen} view */
  keepReceiptSoon(view) {
    const signal = AbortSignal.timeout(RECEIPT_TIMEOUT_MS);
    const quiet = new Connection(this.http.url, { ...this.http.settings, signal: undefined, onStatus: undefined });
    this.keepReceipt(view, signal, quiet).catch((error) => {
      if (!(error instanceof Problem || signal.aborted)) throw error;
    });
  }
}

/**
 * A receipt covers all before it, but only an older one shows a history that was changed since.
 * @param {Receipt[]} receipts @param {Receipt} receipt
 */
function withOneMore(receipts, receipt) {
  if (receipts.some(({ hash }) => hash === receipt.hash)) return receipts;
  const thinned = receipts.length < RECEIPTS_A_MATCH ? receipts : receipts.filter((_, place) => place % 2);
  return [...thinned, receipt];
}
