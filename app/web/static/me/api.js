// The routes of players.
import { request, requestJson } from "../core/http.js";

const ME = "/v1/players/me";

/** @param {string} name @returns {Promise<Player>} */
export const createPlayer = (name) => requestJson("/v1/players", { body: { name } });

/** @param {Player} player @param {string} name @returns {Promise<{name: string}>} */
export const rename = ({ token }, name) =>
  requestJson(ME, { token, method: "PATCH", body: { name } });

/** @param {Player} player */
export const erase = ({ token }) => requestJson(ME, { token, method: "DELETE" });

/** @param {Player} player @returns {Promise<Answer<"/v1/players/me/links", "post">>} */
export const link = ({ token }) => requestJson(`${ME}/links`, { token, method: "POST" });

/** @param {Player} player @returns {Promise<Answer<"/v1/players/me/recovery-code", "post">>} */
export const recoveryCode = ({ token }) =>
  requestJson(`${ME}/recovery-code`, { token, method: "POST" });

/** @param {string} code @returns {Promise<Player>} */
export const redeem = (code) => requestJson("/v1/tokens", { body: { code } });

/** @param {Player} player @returns {Promise<Answer<"/v1/players/me/devices", "get">>} */
export const devices = ({ token }) => requestJson(`${ME}/devices`, { token });

/** @param {Player} player @param {string} id */
export const endDevice = ({ token }, id) =>
  requestJson(`${ME}/devices/${encodeURIComponent(id)}`, { token, method: "DELETE" });

/** @param {Player} player @param {AbortSignal} signal @param {string} lastId */
export const stream = ({ token }, signal, lastId) =>
  request(
    `${ME}/stream`,
    { token, signal, query: { lang: null }, headers: lastId ? { "Last-Event-ID": lastId } : {} },
    async ({ body }) => body,
  );

/** @param {Player} player @param {AbortSignal} signal @returns {Promise<{items: Summary[]}>} */
export const invitations = ({ token }, signal) =>
  requestJson(`${ME}/invitations`, { token, signal, query: { limit: 200 } });
