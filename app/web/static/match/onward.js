// After a move in a match that takes its time: the next one that waits for me.
import { drawPushOffer } from "../alerts/push.js";
import { link } from "../core/controls.js";
import { html, nothing } from "../core/page.js";
import { awaitingMe, waitsForMe } from "../me/news.js";
import { otherPeople } from "../me/players.js";
import { drawCount } from "../screens/header.js";
import { t } from "../words/index.js";
import { isFast } from "./clock.js";

/** Somebody else is to move, and may take long. @param {View} view */
const mayLeave = (view) =>
  view.you !== null && !isFast(view.turn_seconds) && !waitsForMe(view) && view.awaiting.some((seat) => view.seats[seat]?.player_id);

/** Without those in which nobody waits but bots, for ever. @param {View} view */
export const matchesAfter = (view) =>
  (mayLeave(view) ? awaitingMe() : []).filter((match) => match.id !== view.id && (match.turn_seconds || otherPeople(match).length));

/** @param {View} view */
export function drawOnward(view) {
  const waiting = matchesAfter(view);
  if (waiting[0]) return link(html`${t.calls.nextMatch}${drawCount(waiting.length)}`, `/match/${waiting[0].id}`, "button onward");
  return mayLeave(view) && view.turn_seconds ? drawPushOffer("button onward") : nothing;
}
