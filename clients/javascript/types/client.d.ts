/**
 * Becomes the player of `token`, or the one that the store has by this `name`, or a new one.
 * With neither, a spectator.
 * @param {string | URL} url @param {Omit<Settings, "id">} [settings]
 */
export function connect(url: string | URL, settings?: Omit<Settings, "id">): Promise<Client>;
/** A player at one server, or a spectator. */
export class Client {
    /** Makes no request, for one who has `token` and `id` already, or the operator's key. @param {string | URL} url @param {Settings} [settings] */
    constructor(url: string | URL, settings?: Settings);
    /** Empty for a spectator, as are `name` and `token`. */
    id: string;
    name: string;
    /** Not a field, so that printing the client does not show it. */
    get token(): string;
    /** The public key that signs my commands, in hex. A referee asks for it. */
    key(): Promise<string>;
    /** Opens a room, or with `invite` an invitation. @param {NewMatch} settings @param {Cancellable} [options] */
    create(settings: NewMatch, { signal }?: Cancellable): Promise<Match & {
        opening: import("../shapes.js").View;
    }>;
    /** @param {string | null} code a room's @param {Cancellable} [options] */
    join(code: string | null, { signal }?: Cancellable): Promise<Match & {
        opening: import("../shapes.js").View;
    }>;
    /** Makes no request. @param {string} id */
    match(id: string): Match;
    /** Those that wait for my answer. @param {Cancellable} [options] */
    invitations(options?: Cancellable): Promise<{
        id: string;
        game: string;
        rules_version: number;
        options: import("../openapi.js").components["schemas"]["OptionsSummary"];
        public: boolean;
        code: string | null;
        status: import("../openapi.js").components["schemas"]["Status"];
        version: number;
        hash: string;
        commitment: string;
        host: number | null;
        turn_seconds: number | null;
        deadline: string | null;
        seats: import("../openapi.js").components["schemas"]["Seat"][];
        awaiting: number[];
        result: import("../openapi.js").components["schemas"]["Result"] | null;
        created_at: string;
        started_at: string | null;
        ended_at: string | null;
        tag: string | null;
        rated: boolean;
        voided: boolean;
        signed: boolean;
        tournament_id: string | null;
        round: number | null;
        invited: string[];
    }[]>;
    /** @param {string} id the match of an invitation @param {Cancellable} [options] */
    accept(id: string, { signal }?: Cancellable): Promise<Match & {
        opening: import("../shapes.js").View;
    }>;
    /** @param {string} id the match of an invitation @param {Cancellable} [options] */
    decline(id: string, { signal }?: Cancellable): Promise<void>;
    /** Waits for rivals, and gives the match once it has started. @param {Schemas["NewSeek"]} terms @param {Cancellable} [options] */
    seek(terms: Schemas["NewSeek"], { signal }?: Cancellable): Promise<Match>;
    /** Enters a tournament, unless I have already. @param {string} id @param {Cancellable} [options] */
    enter(id: string, { signal }?: Cancellable): Promise<{
        id: string;
        name: string;
        game: string;
        format: import("../openapi.js").components["schemas"]["Format"];
        status: "cancelled" | "finished" | "open" | "playing";
        round: number;
        rounds: number | null;
        seats: number;
        turn_seconds: number;
        lobby_seconds: number;
        public: boolean;
        rated: boolean;
        signed: boolean;
        creator_id: string | null;
        standings: import("../openapi.js").components["schemas"]["Standing"][];
    }>;
    /** Enters a tournament, and gives each of my matches in it until it is over or I am out. @param {string} id @param {Cancellable} [options] */
    tournament(id: string, { signal }?: Cancellable): AsyncGenerator<Match, void, undefined>;
    /**
     * My matches and invitations as they stand, and then whenever one changes. With `messages`, also what is said in them.
     * @param {Following & {messages?: boolean}} [options]
     */
    updates(options?: Following & {
        messages?: boolean;
    }): AsyncGenerator<import("../shapes.js").News, void, undefined>;
    /**
     * The feed's items, each once and in order: those that follow `after`, or else from now on.
     * @param {Cancellable & {after?: number, type?: Schemas["ItemType"]}} [options]
     * @returns {AsyncGenerator<Schemas["FeedItem"], void, undefined>}
     */
    feed({ signal, ...query }?: Cancellable & {
        after?: number;
        type?: Schemas["ItemType"];
    }): AsyncGenerator<Schemas["FeedItem"], void, undefined>;
    /**
     * Any route, as the OpenAPI document spells it.
     * @template {Method} M @template {Route<M>} R
     * @param {M} method @param {R} route @param {Rest<M, R>} rest @returns {Promise<Answer<M, R>>}
     */
    request<M extends Method, R extends Route<M>>(method: M, route: R, ...rest: Rest<M, R>): Promise<Answer<M, R>>;
    /** The items of every page of a list. @template {Listing} R @param {R} route @param {Rest<"GET", R>} rest */
    list<R extends Listing>(route: R, ...rest: Rest<"GET", R>): AsyncGenerator<import("../shapes.js").Item<R>, void, undefined>;
    #private;
}
export type Settings = import("./session.js").Settings & {
    name?: string;
};
import type { NewMatch } from "../shapes.js";
import type { Cancellable } from "../shapes.js";
import { Match } from "./match.js";
import type { Schemas } from "../shapes.js";
import type { Following } from "../shapes.js";
import type { Method } from "../shapes.js";
import type { Route } from "../shapes.js";
import type { Rest } from "../shapes.js";
import type { Answer } from "../shapes.js";
import type { Listing } from "../shapes.js";
