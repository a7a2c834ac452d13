// How far each player of this browser has been told of each match, tournament and so on.
import { Notebook } from "../core/storage.js";
import { currentPlayer } from "../me/players.js";

/** @type {Notebook<string>} */
const told = new Notebook("told", 300);

/** @param {string} subject */
export const toldOf = (subject, player = currentPlayer()) => told.get(`${player?.id} ${subject}`);

/** @param {string} subject @param {string} stage */
export function noteTold(subject, stage, player = currentPlayer()) {
  if (toldOf(subject, player) !== stage) told.set(`${player?.id} ${subject}`, stage);
}
