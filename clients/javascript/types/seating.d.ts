/** @param {Session} session @param {NewMatch} settings @param {AbortSignal} [signal] */
export function create(session: Session, { options, ...settings }: NewMatch, signal?: AbortSignal): Promise<{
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
    you: number | null;
    legal_moves: import("../openapi.js").components["schemas"]["Move"][];
    table: import("../openapi.js").components["schemas"]["Table"] | null;
    words: import("../openapi.js").components["schemas"]["ViewWords"] | null;
    forms: import("../openapi.js").components["schemas"]["MoveForm"][];
    window: number | null;
}>;
/**
 * @param {Session} session
 * @param {"/v1/rooms/{code}/join" | "/v1/matches/{id}/join" | "/v1/matches/{id}/rematch"} route
 * @param {string} place the room's code or the match's id @param {AbortSignal} [signal]
 */
export function join(session: Session, route: "/v1/rooms/{code}/join" | "/v1/matches/{id}/join" | "/v1/matches/{id}/rematch", place: string, signal?: AbortSignal): Promise<{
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
    you: number | null;
    legal_moves: import("../openapi.js").components["schemas"]["Move"][];
    table: import("../openapi.js").components["schemas"]["Table"] | null;
    words: import("../openapi.js").components["schemas"]["ViewWords"] | null;
    forms: import("../openapi.js").components["schemas"]["MoveForm"][];
    window: number | null;
}>;
export function notAsSent(what: string, matchId: string): Problem;
export type Attempt = {
    place: string;
    entropy: string;
};
import type { Session } from "./session.js";
import type { NewMatch } from "../shapes.js";
import { Problem } from "./problem.js";
