// The players that this browser has been, the latest first. A player's name never changes, so a
// new name is a new player; the old ones are kept, and their matches with them.
import { t } from "../words/index.js";
import * as api from "./api.js";
import { Refusal } from "./http.js";
import { html } from "./page.js";
import { keep, recall } from "./storage.js";

export const LONGEST_NAME = 32;

/** @returns {Player[]} */
export const knownPlayers = () => recall("players", []);

/** The player of this browser that sits in the match, if any. @param {{seats: Seat[]}} match */
export const seatedPlayer = ({ seats }) =>
  knownPlayers().find((player) => seats.some((seat) => seat.player_id === player.id)) ?? null;

/**
 * Acts as the player with this name, who is made if need be.
 * @template T @param {string} name @param {(player: Player) => Promise<T>} action
 */
export async function asPlayer(name, action) {
  const known = knownPlayers().find((player) => player.name === name);
  const answer = known && (await unlessForgotten(known, () => action(makeLatest(known))));
  return answer ?? action(makeLatest(await api.createPlayer(name)));
}

/**
 * Gives `null`, and drops the player, if the server no longer takes its token.
 * @template T @param {Player} player @param {() => Promise<T>} action
 */
export async function unlessForgotten(player, action) {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "unauthenticated")) throw error;
    keep("players", allBut(player));
    return null;
  }
}

/** @param {Player} player */
function makeLatest(player) {
  keep("players", [player, ...allBut(player)]);
  return player;
}

/** @param {Player} player */
const allBut = (player) => knownPlayers().filter(({ id }) => id !== player.id);

export const nameField = () =>
  html`<label class="field">
    ${t.yourName}
    <input
      name="name"
      maxlength=${LONGEST_NAME}
      autocomplete="nickname"
      placeholder=${t.guest}
      value=${knownPlayers()[0]?.name ?? ""}
    />
  </label>`;

/** @param {FormData} fields */
export const nameIn = (fields) => String(fields.get("name")).trim() || t.guest;
