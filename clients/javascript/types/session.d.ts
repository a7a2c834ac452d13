export class Session {
    /** @param {string | URL} url @param {Settings} settings */
    constructor(url: string | URL, settings: Settings);
    http: Connection;
    records: Records;
    id: string;
    /** It is stored before any server hears of it. */
    key(): Promise<Key>;
    /** @param {AnyView} view */
    isSeatedIn(view: AnyView): boolean;
    /** Another device may have sat down, with a key of its own. @param {AnyView} view @param {number | null} seat */
    keyOf(view: AnyView, seat: number | null): Promise<Key | null>;
    /** @param {string} matchId @param {(kept: Kept) => Partial<Kept>} change */
    keep(matchId: string, change: (kept: Kept) => Partial<Kept>): Promise<{
        receipts: Receipt[];
        starts: {
            version: number;
            entropy: string;
        }[];
        seated: number;
    }>;
    /** @param {string} matchId @returns {Promise<Kept>} */
    kept(matchId: string): Promise<Kept>;
    /** @param {Seen} view @param {AbortSignal} [signal] @param {Connection} [http] */
    keepReceipt({ id, version, hash }: Seen, signal?: AbortSignal, http?: Connection): Promise<void>;
    /** No move waits for it, and it is not cancelled with the call that saw the view. @param {Seen} view */
    keepReceiptSoon(view: Seen): void;
    #private;
}
export type Settings = import("./connection.js").Settings & {
    id?: string;
    store?: Store;
};
export type Seen = Pick<AnyView, "id" | "version" | "hash">;
import { Connection } from "./connection.js";
import { Records } from "./store.js";
import { Key } from "./crypto.js";
import type { AnyView } from "../shapes.js";
import type { Kept } from "../shapes.js";
import type { Receipt } from "../shapes.js";
import type { Store } from "../shapes.js";
