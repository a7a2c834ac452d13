// Those who were asked to a lobby and have not sat down.
import { every } from "../core/persistence.js";
import { as } from "../core/server.js";
import { myMatches, onNews } from "../me/news.js";
import { nameOf, readName, seatsOf } from "../me/players.js";
import { yetToAnswer } from "./invitation.js";
import { matchBefore } from "./rematch.js";

// Declining a rematch changes nothing in its log, so no stream tells of it.
const LOOK_AGAIN_MS = 4_000;

/** @typedef {{id: string, answer: "awaited" | "declined" | "unable"}} Missing */

/** By rematch. @type {Map<string, Missing[]>} */
const asked = new Map();

/** @param {Summary | View} lobby @returns {Missing[]} */
export const missingFrom = (lobby) =>
  asked.get(lobby.id)?.filter((each) => !seatsOf(lobby, each).length) ?? yetToAnswer(lobby).map((id) => ({ id, answer: "awaited" }));

/** One who is banned or erased is not asked. @param {string} id @param {Summary} rematch @returns {Promise<Missing>} */
async function answerOf(id, rematch) {
  if (rematch.invited.includes(id) || seatsOf(rematch, { id }).length) return { id, answer: "awaited" };
  const known = asked.get(rematch.id)?.find((each) => each.id === id && each.answer !== "awaited");
  return known ?? { id, answer: (await readName(id)) ? "declined" : "unable" };
}

/** @param {Summary | View} lobby @param {Missing["answer"]} given */
export const namesOfThose = (lobby, given) => missingFrom(lobby).flatMap(({ id, answer }) => (answer === given ? nameOf(id) : []));

/** @type {Follower} */
export function followRematches(player, signal) {
  const me = as(player, { signal });

  async function read() {
    for (const lobby of myMatches.values()) {
      const id = matchBefore.get(lobby.id);
      if (!id || lobby.status !== "lobby") continue;
      const ids = asked.get(lobby.id)?.map((each) => each.id) ?? (await me.match(id).view()).seats.flatMap((seat) => seat.player_id ?? []);
      const rematch = await me.request("GET", "/v1/matches/{id}/rematch", { id });
      asked.set(lobby.id, await Promise.all([...new Set(ids)].map((each) => answerOf(each, rematch))));
    }
  }

  const look = every(LOOK_AGAIN_MS, read, signal);
  onNews((matches) => matches.some(({ status }) => status === "lobby") && look(), signal);
  addEventListener("hashchange", look, { signal });
}
