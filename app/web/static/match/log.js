// A match's log, as a spectator sees it.
import { patiently } from "../core/server.js";

/** @param {string} id @param {number} after @param {number} limit */
export const entriesOf = async (id, after, limit) =>
  (await patiently().request("GET", "/v1/matches/{id}/log", { id, after, limit })).entries;

/** @param {string} id @param {number} version */
export const entryAt = async (id, version) => (await entriesOf(id, version - 1, 1))[0] ?? null;

/** The options that a match was made with, whole. @param {string} id */
export async function optionsOf(id) {
  const opening = await entryAt(id, 1);
  return opening?.events.find((event) => event.type === "match_created")?.options ?? {};
}
