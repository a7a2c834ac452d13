/** A match, as one client takes part in it or watches it. */
export class Match {
    /** @param {Session} session @param {string} id @param {AnyView | null} [opening] */
    constructor(session: Session, id: string, opening?: AnyView | null);
    id: string;
    /** The view that creating or joining it gave. */
    opening: View | null;
    /** The room's code, as it was then. */
    code: string | null;
    /** @param {AsSeat & {version?: number}} [options] */
    view(options?: AsSeat & {
        version?: number;
    }): Promise<View>;
    /** Every entry after a version, as this caller may see it. @param {AsSeat & {after?: number}} [options] */
    log({ signal, seat, after }?: AsSeat & {
        after?: number;
    }): Promise<{
        version: number;
        at: string;
        by: import("../openapi.js").components["schemas"]["Actor"];
        seat: number | null;
        events: import("../openapi.js").components["schemas"]["Event"][];
        hash: string;
        erased?: boolean;
    }[]>;
    /**
     * The present version, or those that follow `after`: each once and in order, until the match is over.
     * @param {AsSeat & Following & {after?: {version: number, hash: string}}} [options]
     * @returns {AsyncGenerator<Update, void, undefined>}
     */
    updates({ seat, after, ...following }?: AsSeat & Following & {
        after?: {
            version: number;
            hash: string;
        };
    }): AsyncGenerator<Update, void, undefined>;
    /**
     * Makes a move that was chosen from `view`. Gives `null` if the match has moved on since.
     * @param {Move} move @param {AnyView} view @param {Cancellable} [options]
     */
    play(move: Move, view: AnyView, options?: Cancellable): Promise<Update | null>;
    /** Deals, with fresh entropy. @param {Cancellable & {view?: AnyView, partner?: number}} [options] */
    start({ partner, ...options }?: Cancellable & {
        view?: AnyView;
        partner?: number;
    }): Promise<Update>;
    /** Holds whatever else happens meanwhile. @param {AsSeat} [options] */
    resign(options?: AsSeat): Promise<Update>;
    /**
     * Any command, signed if it can be. With a `view`, it holds only for that version.
     * @param {Schemas["Command"]} command @param {AsSeat & {view?: AnyView}} [options]
     */
    send(command: Schemas["Command"], { view, seat, signal }?: AsSeat & {
        view?: AnyView;
    }): Promise<Update>;
    /** Says something to those seated. @param {string} text @param {Cancellable} [options] */
    say(text: string, { signal }?: Cancellable): Promise<{
        number: number;
        at: string;
        player_id: string;
        text: string;
    }>;
    /** All that was said after a number, oldest first. @param {Cancellable & {after?: number}} [options] */
    messages(options?: Cancellable & {
        after?: number;
    }): Promise<{
        number: number;
        at: string;
        player_id: string;
        text: string;
    }[]>;
    /** Opens the rematch, or joins it. @param {Cancellable} [options] */
    rematch({ signal }?: Cancellable): Promise<Match & {
        opening: View;
    }>;
    /** What the store holds of this match. */
    kept(): Promise<import("../shapes.js").Kept>;
    /** Once the match is over: the one file that `tapete verify` needs. @param {Cancellable} [options] @returns {Promise<Evidence>} */
    evidence({ signal }?: Cancellable): Promise<Evidence>;
    #private;
}
export function opened(session: Session, view: AnyView): Match & {
    opening: View;
};
/**
 * `seat` is for a player who holds several
 */
export type AsSeat = Cancellable & {
    seat?: number | null;
};
import type { View } from "../shapes.js";
import type { Following } from "../shapes.js";
import type { Update } from "../shapes.js";
import type { Move } from "../shapes.js";
import type { AnyView } from "../shapes.js";
import type { Cancellable } from "../shapes.js";
import type { Schemas } from "../shapes.js";
import type { Evidence } from "../shapes.js";
import type { Session } from "./session.js";
