/** @param {Client} me @param {Connection} http @param {Schemas["NewSeek"]} body @param {AbortSignal} [signal] */
export function seek(me: Client, http: Connection, body: Schemas["NewSeek"], signal?: AbortSignal): Promise<Match>;
/** Does nothing for one who has entered already. @param {Client} me @param {string} id @param {AbortSignal} [signal] */
export function enter(me: Client, id: string, signal?: AbortSignal): Promise<{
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
/**
 * @param {Client} me @param {Connection} http @param {string} id @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<Match, void, undefined>}
 */
export function matchesOf(me: Client, http: Connection, id: string, signal?: AbortSignal): AsyncGenerator<Match, void, undefined>;
import type { Client } from "./client.js";
import { Connection } from "./connection.js";
import type { Schemas } from "../shapes.js";
import type { Match } from "./match.js";
