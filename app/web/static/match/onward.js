// After a move in a match that takes its time: the next one that waits for me.
import { drawPushOffer } from "../alerts/push.js";
import { link } from "../core/controls.js";
import { html, nothing } from "../core/page.js";
import { awaitingMe, waitsForMe } from "../me/news.js";
import { currentPlayer } from "../me/players.js";
import { drawCount } from "../screens/header.js";
import { t } from "../words/index.js";
import { isFast } from "./clock.js";

/** @param {Summary | View} match @param {number} seat */
const isAnotherPerson = (match, seat) => ![null, currentPlayer()?.id].includes(match.seats[seat]?.player_id);

/** Somebody else is to move, and may take long. @param {View} view */
const mayLeave = (view) =>
  view.you !== null && !isFast(view.turn_seconds) && !waitsForMe(view) && view.awaiting.some((seat) => isAnotherPerson(view, seat));

/** Without those in which nobody waits but bots, for ever. @param {View} view */
export const matchesAfter = (view) =>
  (mayLeave(view) ? awaitingMe() : []).filter(
    (match) => match.id !== view.id && (match.turn_seconds || match.seats.some(({ seat }) => isAnotherPerson(match, seat))),
  );

/** @param {View} view */
export function drawOnward(view) {
  const waiting = matchesAfter(view);
  if (waiting[0]) return link(html`${t.calls.nextMatch}${drawCount(waiting.length)}`, `/match/${waiting[0].id}`, "button onward");
  return mayLeave(view) && view.turn_seconds ? drawPushOffer("button onward") : nothing;
}
