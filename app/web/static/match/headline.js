import { t } from "../words/index.js";

/** @param {{seats: Seat[]}} match @param {number} seat */
export const nameAt = ({ seats }, seat) => seats[seat]?.name ?? "";

/**
 * How a match stands, in a few words.
 * @param {Pick<View, "status" | "seats" | "awaiting" | "result">} match @param {number | null} you
 */
export function headline(match, you) {
  const { status, awaiting, result } = match;
  if (status === "lobby") return t.inTheLobby;
  if (result) {
    if (result.winner === null) return t.abandoned;
    return result.winner === you ? t.youWin : t.wins(nameAt(match, result.winner));
  }
  if (you !== null && awaiting.includes(you)) return t.yourTurn;
  return t.turnOf(awaiting.map((seat) => nameAt(match, seat)).join(", "));
}
