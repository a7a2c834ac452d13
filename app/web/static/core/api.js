// The routes of matches. Their types are generated from the OpenAPI document.
import { startCommand } from "./entropy.js";
import { nullIf, randomText, request, requestJson, serverAddress } from "./http.js";

/** @param {string} id */
const match = (id) => `/v1/matches/${encodeURIComponent(id)}`;
/** @param {string} code */
const room = (code) => `/v1/rooms/${encodeURIComponent(code)}`;
/** @param {Player} player */
const withEntropy = ({ token }) => ({ token, body: { entropy: randomText() } });

/** @returns {Promise<Answer<"/v1/games", "get">>} */
export const games = () => requestJson("/v1/games");

/**
 * @param {Player} player @param {import("./http.js").Asking["query"]} query
 * @returns {Promise<Answer<"/v1/players/me/matches", "get">>}
 */
export const myMatches = ({ token }, query) => requestJson("/v1/players/me/matches", { token, query });

/** @param {"lobby" | "playing"} status @returns {Promise<Answer<"/v1/matches", "get">>} */
export const publicMatches = (status) => requestJson("/v1/matches", { query: { status } });

/**
 * @param {Player} player @param {Omit<NewMatch, "options">} settings
 * @param {string} [options] as JSON, so that the server reads a file's own text, line for line
 * @returns {Promise<View>}
 */
export const createMatch = ({ token }, settings, options = "{}") =>
  requestJson("/v1/matches", {
    token,
    body: `${JSON.stringify(settings).slice(0, -1)},"options":${options}}`,
  });

/** @param {string} code @returns {Promise<Answer<"/v1/rooms/{code}", "get">>} */
export const findRoom = (code) => requestJson(room(code));

/** @param {string} code @param {Player} player @returns {Promise<View>} */
export const join = (code, player) => requestJson(`${room(code)}/join`, withEntropy(player));

/** @param {string} id @param {Player} player @returns {Promise<View>} */
export const accept = (id, player) => requestJson(`${match(id)}/join`, withEntropy(player));

/** @param {string} id @param {Player} player */
export const decline = (id, { token }) =>
  requestJson(`${match(id)}/decline`, { token, method: "POST" });

/** @param {string} id @param {Player} player @returns {Promise<View>} */
export const rematch = (id, player) => requestJson(`${match(id)}/rematch`, withEntropy(player));

/** @param {string} id @param {Player} player @returns {Promise<Summary | null>} */
export const rematchOf = (id, { token }) =>
  requestJson(`${match(id)}/rematch`, { token }).catch(nullIf("match_not_found"));

/** @param {string} id @returns {Promise<Answer<"/v1/matches/{id}/presence", "get">>} */
export const presence = (id) => requestJson(`${match(id)}/presence`);

/** @param {string} id @param {Player} player @param {CommandRequest} body @returns {Promise<Update>} */
export const send = (id, { token }, body) => requestJson(`${match(id)}/commands`, { token, body });

/** @param {View} lobby @param {Player} player */
export const start = (lobby, player) =>
  send(lobby.id, player, { command: startCommand(lobby), expected_version: lobby.version });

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

/** The options that a match was made with, whole. @param {string} id */
export async function optionsOf(id) {
  const opening = await entry(id, 1);
  return opening?.events.find((event) => event.type === "match_created")?.options ?? {};
}

/** @param {View} after @param {Player | null} player @param {AbortSignal} signal */
export const stream = ({ id, version, hash }, player, signal) =>
  request(
    `${match(id)}/stream`,
    { token: player?.token, query: { after: version, after_hash: hash }, signal },
    async ({ body }) => body,
  );

/** @param {string} id @param {Player | null} player @param {number} after */
export const transcript = (id, player, after) =>
  request(`${match(id)}/transcript`, { token: player?.token, query: { after } }, (answer) =>
    answer.text(),
  );

/** @param {string} id @param {number} version @returns {Promise<Receipt>} */
export const receipt = (id, version) => requestJson(`${match(id)}/receipt`, { query: { version } });

/** @returns {Promise<Answer<"/v1/keys", "get">>} */
export const keys = () => requestJson("/v1/keys");

/** @param {string} id */
export const exportAddress = (id) => serverAddress(`${match(id)}/export`);

/** @param {string} id @returns {Promise<Answer<"/v1/matches/{id}/export", "get">>} */
export const exported = (id) => requestJson(`${match(id)}/export`);

/** @param {string} id @returns {Promise<Answer<"/v1/matches/{id}/audit", "get">>} */
export const audit = (id) => requestJson(`${match(id)}/audit`);
