/** A store, as one server's client sees it. No server is sent what another gave. */
export class Records {
    /** @param {Store | undefined} store @param {string} url */
    constructor(store: Store | undefined, url: string);
    /** Fit for a file, whatever the subject. @param {string} kind @param {string} subject */
    nameOf(kind: string, subject: string): string;
    /** @param {string} kind @param {string} subject @returns {Promise<any>} */
    get(kind: string, subject: string): Promise<any>;
    /** @template T @param {string} kind @param {string} subject @param {(kept: T | null) => T} change */
    change<T>(kind: string, subject: string, change: (kept: T | null) => T): Promise<T>;
    #private;
}
import type { Store } from "../shapes.js";
