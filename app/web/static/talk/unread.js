// How far each player of this browser has read in each match.
import { lookup } from "../core/lookups.js";
import { lastingly, nullIf } from "../core/server.js";
import { Notebook } from "../core/storage.js";
import { onMessage } from "../me/news.js";
import { currentPlayer, otherPeople, seatedPlayer } from "../me/players.js";

/** @type {Notebook<number>} */
const read = new Notebook("read", 200);
/** The last that someone else has sent in each match, since the page opened. @type {Map<string, number>} */
const heard = new Map();

/** @param {string} id */
export const lastRead = (id) => read.get(`${currentPlayer()?.id} ${id}`) ?? 0;

/** @param {string} id @param {number} number */
export function noteRead(id, number) {
  if (number > lastRead(id)) read.set(`${currentPlayer()?.id} ${id}`, number);
}

/** The same from before the page opened, by player and match. */
const missed = lookup(async (key) => {
  const [me, id = ""] = key.split(" ");
  const said = await lastingly(currentPlayer()).match(id).messages({ after: lastRead(id) }).catch(nullIf("version_ahead", "not_your_seat"));
  return said?.filter(({ player_id }) => player_id !== me).at(-1)?.number;
});

/** @param {Summary | View} match */
export function hasUnread(match) {
  const [{ id, result }, me] = [match, seatedPlayer(match)?.id];
  if (!me || !otherPeople(match).length) return false;
  return Math.max(heard.get(id) ?? 0, (!result && missed(`${me} ${id}`)) || 0) > lastRead(id);
}

/** @type {Follower} */
export function followMessages(player, signal) {
  heard.clear();
  onMessage((id, { player_id, number }) => player_id !== player.id && heard.set(id, number), signal);
}
