// Every route that the client uses. Their types are generated from the OpenAPI document.
import { randomText, request, requestJson } from "./http.js";

/** @param {string} id */
const match = (id) => `/v1/matches/${encodeURIComponent(id)}`;
/** @param {string} code */
const room = (code) => `/v1/rooms/${encodeURIComponent(code)}`;

/** @param {string} name @returns {Promise<Player>} */
export const createPlayer = (name) => requestJson("/v1/players", { body: { name } });

/**
 * @param {Player} player @param {string | null} cursor
 * @returns {Promise<Answer<"/v1/players/me/matches", "get">>}
 */
export const myMatches = ({ token }, cursor) =>
  requestJson("/v1/players/me/matches", { token, query: { cursor } });

/** @returns {Promise<Answer<"/v1/games", "get">>} */
export const games = () => requestJson("/v1/games");

/** @param {Player} player @param {NewMatch} body @returns {Promise<View>} */
export const createMatch = ({ token }, body) => requestJson("/v1/matches", { token, body });

/** @param {string} code @returns {Promise<Answer<"/v1/rooms/{code}", "get">>} */
export const findRoom = (code) => requestJson(room(code));

/** @param {string} code @param {Player} player @returns {Promise<View>} */
export const join = (code, { token }) =>
  requestJson(`${room(code)}/join`, { token, body: { entropy: randomText() } });

/** @param {string} id @param {Player} player @returns {Promise<View>} */
export const rematch = (id, { token }) =>
  requestJson(`${match(id)}/rematch`, { token, body: { entropy: randomText() } });

/** @param {string} id @param {Player} player @param {CommandRequest} body @returns {Promise<Update>} */
export const send = (id, { token }, body) => requestJson(`${match(id)}/commands`, { token, body });

/** @param {View} lobby @param {Player} player */
export const start = ({ id, version }, player) =>
  send(id, player, { command: { type: "start", entropy: randomText() }, expected_version: version });

/**
 * @param {string} id @param {Player | null} player
 * @param {{version?: number, seat?: number | null}} [query] @returns {Promise<View>}
 */
export const view = (id, player, query) => requestJson(match(id), { token: player?.token, query });

/**
 * As a spectator sees it.
 * @param {string} id @param {number} after @param {number} limit
 * @returns {Promise<Answer<"/v1/matches/{id}/log", "get">>}
 */
export const log = (id, after, limit) =>
  requestJson(`${match(id)}/log`, { query: { after, limit } });

/** @param {string} id @param {number} version */
export const entry = async (id, version) => (await log(id, version - 1, 1)).entries[0] ?? null;

/** @param {string} id @param {Player | null} player @param {number} after @param {AbortSignal} signal */
export const stream = (id, player, after, signal) =>
  request(
    `${match(id)}/stream`,
    { token: player?.token, query: { after }, signal },
    async ({ body }) => body,
  );

/** @param {string} id @param {Player | null} player @param {number} after @param {Language} lang */
export const transcript = (id, player, after, lang) =>
  request(`${match(id)}/transcript`, { token: player?.token, query: { after, lang } }, (answer) =>
    answer.text(),
  );

/** @param {string} id */
export const exportAddress = (id) => `.${match(id)}/export`;

/** @param {string} id @returns {Promise<Answer<"/v1/matches/{id}/export", "get">>} */
export const exported = (id) => requestJson(`${match(id)}/export`);

/** @param {string} id @returns {Promise<Answer<"/v1/matches/{id}/audit", "get">>} */
export const audit = (id) => requestJson(`${match(id)}/audit`);
