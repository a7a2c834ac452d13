// The routes of seeks, ratings and tournaments.
import { requestJson } from "../core/http.js";

/** @param {string} id */
const at = (id) => `/v1/tournaments/${encodeURIComponent(id)}`;

/** @param {Player} player @param {Sent<"/v1/seeks">} body @returns {Promise<Answer<"/v1/seeks", "post">>} */
export const seek = ({ token }, body) => requestJson("/v1/seeks", { token, body });

/** Those still waiting. @param {Player} player @returns {Promise<Answer<"/v1/seeks", "get">>} */
export const seeks = ({ token }) => requestJson("/v1/seeks", { token });

/** Outlasts the screen that asked. @param {Player} player @param {string} id */
export const dropSeek = ({ token }, id) =>
  requestJson(`/v1/seeks/${encodeURIComponent(id)}`, {
    token,
    method: "DELETE",
    signal: AbortSignal.timeout(30_000),
  });

/** @param {string} id @param {AbortSignal} [signal] @returns {Promise<Answer<"/v1/players/{id}", "get">>} */
export const player = (id, signal) => requestJson(`/v1/players/${encodeURIComponent(id)}`, { signal });

/**
 * @param {string} game @param {string | null} cursor
 * @returns {Promise<Answer<"/v1/games/{game}/leaderboard", "get">>}
 */
export const leaderboard = (game, cursor) =>
  requestJson(`/v1/games/${encodeURIComponent(game)}/leaderboard`, { query: { cursor } });

/** @param {string | null} cursor @returns {Promise<Answer<"/v1/tournaments", "get">>} */
export const tournaments = (cursor) => requestJson("/v1/tournaments", { query: { cursor } });

/** @param {Player} player @param {Sent<"/v1/tournaments">} body @returns {Promise<Tournament>} */
export const createTournament = ({ token }, body) => requestJson("/v1/tournaments", { token, body });

/** @param {string} id @returns {Promise<Tournament>} */
export const tournament = (id) => requestJson(at(id));

/**
 * @param {string} id @param {string | null} cursor
 * @returns {Promise<Answer<"/v1/tournaments/{id}/matches", "get">>}
 */
export const matchesOf = (id, cursor) => requestJson(`${at(id)}/matches`, { query: { cursor } });

/** @param {string} id @param {Player} player @param {"entries" | "start" | "cancel"} act */
export const act = (id, { token }, act) => requestJson(`${at(id)}/${act}`, { token, method: "POST" });

/** @param {string} id @param {Player} player */
export const withdraw = (id, { token }) =>
  requestJson(`${at(id)}/entries/me`, { token, method: "DELETE" });
