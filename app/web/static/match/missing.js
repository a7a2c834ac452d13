// Those who were asked to a lobby and have not sat down.
import { every } from "../core/persistence.js";
import { as } from "../core/server.js";
import { yetToAnswer } from "./invitation.js";
import { matchBefore } from "./rematch.js";

// Declining a rematch changes nothing in its log, so no stream tells of it.
const LOOK_AGAIN_MS = 4_000;

/** @typedef {{id: string, declined: boolean}} Missing */

/** @param {Sitting} sitting @returns {() => Missing[]} */
export function watchMissing(sitting) {
  const [{ player }, id] = [sitting, matchBefore.get(sitting.view.id)];
  if (!player || !id) return () => yetToAnswer(sitting.view).map((each) => ({ id: each, declined: false }));
  /** @type {Missing[]} */
  let asked = [];
  every(LOOK_AGAIN_MS, async () => {
    if (sitting.view.status !== "lobby") return;
    const ids = asked.length ? asked.map((each) => each.id) : (await as(null).match(id).view()).seats.flatMap((seat) => seat.player_id ?? []);
    const { invited, seats } = await as(player).request("GET", "/v1/matches/{id}/rematch", { id });
    const hasSatDown = (/** @type {string} */ each) => seats.some(({ player_id }) => player_id === each);
    asked = [...new Set(ids)].map((each) => ({ id: each, declined: !invited.includes(each) && !hasSatDown(each) }));
  })();
  return () => asked.filter((each) => !sitting.view.seats.some(({ player_id }) => player_id === each.id));
}
