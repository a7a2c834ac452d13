import { nameAt } from "../core/names.js";
import { t } from "../words/index.js";
import { windowOf } from "./clock.js";

/** @param {{status: string}} match */
export const isOver = ({ status }) => status === "finished" || status === "abandoned";

/** @param {Summary | View} match @param {readonly number[]} seats */
const namesAt = (match, seats) => t.list(seats.map((seat) => nameAt(match, seat)));

/** How a match stands, in a few words. @param {Summary | View} match @param {number | null} you */
export function headline(match, you) {
  const { status, awaiting, result } = match;
  if (match.voided) return t.voided;
  if (status === "lobby") return t.inTheLobby;
  if (status === "abandoned") return match.started_at ? t.abandoned : t.notStarted;
  if (result) {
    const winners = result.winners ?? [];
    if (result.draw) return t.draw;
    if (!winners.length) return you !== null && match.seats.length === 1 ? t.youLose : t.allLose;
    if (you !== null && winners.includes(you)) return t.youWin;
    return t.wins(namesAt(match, winners), winners.length);
  }
  const isAWindow = windowOf(match) !== null;
  if (you !== null && awaiting.includes(you)) return isAWindow ? t.yourSay : t.yourTurn;
  return (isAWindow ? t.theirSay : t.turnOf)(namesAt(match, awaiting));
}
