// Those who were asked to a lobby and have not sat down.
import { every } from "../core/persistence.js";
import { as } from "../core/server.js";
import { myMatches, onNews } from "../me/news.js";
import { yetToAnswer } from "./invitation.js";
import { matchBefore } from "./rematch.js";

// Declining a rematch changes nothing in its log, so no stream tells of it.
const LOOK_AGAIN_MS = 4_000;

/** @typedef {{id: string, declined: boolean}} Missing */

/** By rematch. @type {Map<string, Missing[]>} */
const asked = new Map();

/** @param {Summary | View} lobby @returns {Missing[]} */
export const missingFrom = (lobby) =>
  asked.get(lobby.id)?.filter(({ id }) => !sitsIn(lobby, id)) ?? yetToAnswer(lobby).map((id) => ({ id, declined: false }));

/** @param {Summary | View} match @param {string} id */
const sitsIn = ({ seats }, id) => seats.some(({ player_id }) => player_id === id);

/** @type {Follower} */
export function followRematches(player, signal) {
  const me = as(player, { signal });

  async function read() {
    for (const lobby of myMatches.values()) {
      const id = matchBefore.get(lobby.id);
      if (!id || lobby.status !== "lobby") continue;
      const ids = asked.get(lobby.id)?.map((each) => each.id) ?? (await me.match(id).view()).seats.flatMap((seat) => seat.player_id ?? []);
      const rematch = await me.request("GET", "/v1/matches/{id}/rematch", { id });
      const answerOf = (/** @type {string} */ each) => ({ id: each, declined: !rematch.invited.includes(each) && !sitsIn(rematch, each) });
      asked.set(lobby.id, [...new Set(ids)].map(answerOf));
    }
  }

  const look = every(LOOK_AGAIN_MS, read, signal);
  onNews(look, signal);
  addEventListener("hashchange", look, { signal });
}
