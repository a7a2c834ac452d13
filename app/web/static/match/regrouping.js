// Keeps a room's guests together when its host has gone, or the room has closed.
import { accept } from "../calls/invitations.js";
import { as, nullIf } from "../core/server.js";
import { asPlayer } from "../me/players.js";
import { createLike, enter } from "./entering.js";
import { isOver } from "./headline.js";
import { insteadOf } from "./invitation.js";
import { joinRematch } from "./rematch.js";

/** @param {Sitting} sitting @param {string[]} others the ids of the guests who are still there */
export const regroup = (sitting, others) =>
  asPlayer(async (player) => {
    const { view, mySeats } = sitting;
    const together = others.length && (await (isOver(view) ? joinRematch(view, player) : gather(sitting, player, others)));
    const next = together || (await createLike(view, player));
    if (mySeats.length === 1 && !isOver(view)) await sitting.send({ type: "leave" }).catch(nullIf("match_over"));
    enter(next);
  });

/** Accepts the invitation that another of them has made, or makes it. @param {Sitting} sitting @param {Player} player @param {string[]} others */
async function gather({ game, view }, player, others) {
  const tag = insteadOf(view);
  const theirs = async () => (await as(player).invitations()).filter((match) => match.tag === tag).at(-1);
  const made = await theirs();
  if (made) return accept(made.id);
  const seats = game.seat_counts.find((count) => count > others.length) ?? 0;
  const bots = Array(Math.max(seats - others.length - 1, 0)).fill("hard");
  const mine = await createLike(view, player, { invite: others, bots, tag }).catch(nullIf("cannot_invite", "player_not_found"));
  // Of two that were made at once, the earlier stands.
  const other = mine && (await theirs());
  if (!other || other.created_at + other.id > mine.created_at + mine.id) return mine;
  await as(player).match(mine.id).send({ type: "leave" });
  return accept(other.id);
}
