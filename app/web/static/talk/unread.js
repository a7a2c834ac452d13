// How far each player of this browser has read in each match.
import { Notebook } from "../core/storage.js";
import { onMessage } from "../me/news.js";
import { currentPlayer } from "../me/players.js";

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

/** @param {string} id */
export const hasUnread = (id) => heard.has(id) && (heard.get(id) ?? 0) > lastRead(id);

/** @type {Follower} */
export function followMessages(player, signal) {
  heard.clear();
  onMessage((id, { player_id, number }) => player_id !== player.id && heard.set(id, number), signal);
}
