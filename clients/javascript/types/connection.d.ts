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
    constructor(url: string | URL, settings: Settings);
    url: string;
    settings: Settings;
    /**
     * Asks until the server answers. Every try has the same key, so nothing is done twice.
     * @template {Method} M @template {Route<M>} R
     * @param {M} method @param {R} route @param {Rest<M, R>} rest @returns {Promise<Answer<M, R>>}
     */
    request<M extends Method, R extends Route<M>>(method: M, route: R, ...rest: Rest<M, R>): Promise<Answer<M, R>>;
    /**
     * @template {Listing} R
     * @param {R} route @param {Rest<"GET", R>} rest @returns {AsyncGenerator<Item<R>, void, undefined>}
     */
    list<R extends Listing>(route: R, ...rest: Rest<"GET", R>): AsyncGenerator<Item<R>, void, undefined>;
    /**
     * A stream's messages, across any failure that may pass. `null` marks each connection.
     * @param {string} route @param {() => Parameters} parameters is asked again for each connection
     * @param {Following} following @returns {AsyncGenerator<any, void, undefined>}
     */
    stream(route: string, parameters: () => Parameters, { signal, pacing }: Following): AsyncGenerator<any, void, undefined>;
    #private;
}
export type Settings = {
    token?: string | undefined;
    /**
     * fills the views' `words`, and is the language of problems
     */
    lang?: "en" | "es" | undefined;
    /**
     * cancels every call
     */
    signal?: AbortSignal | undefined;
    /**
     * in seconds. A request is not repeated after a longer `Retry-After`.
     */
    longestWait?: number | undefined;
    /**
     * is told why a try is to be repeated, and `null` when the server answers
     */
    onStatus?: ((trouble: Problem | null) => void) | undefined;
    fetch?: typeof fetch | undefined;
};
/**
 * those of the path and of the query
 */
export type Parameters = Record<string, any>;
import type { Method } from "../shapes.js";
import type { Route } from "../shapes.js";
import type { Rest } from "../shapes.js";
import type { Answer } from "../shapes.js";
import type { Listing } from "../shapes.js";
import type { Item } from "../shapes.js";
import type { Following } from "../shapes.js";
import { Problem } from "./problem.js";
