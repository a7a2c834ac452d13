// How this browser comes to be one of a player's devices, and stops being one.
import { noteTold } from "../calls/told.js";
import { lastingly, nullIf } from "../core/server.js";
import { forget, knownPlayers } from "./players.js";

const LINK_CODE_LENGTH = 12;

/** `undefined` if its token is of no use. @param {Player} player */
async function deviceOf(player) {
  const listed = await lastingly(player).request("GET", "/v1/players/me/devices").catch(nullIf("unauthenticated", "banned"));
  return listed?.items.find(({ current }) => current);
}

/** Gives the player of a link's code, or of a recovery code. @param {string} code */
export async function redeem(code) {
  const player = await lastingly().request("POST", "/v1/tokens", { body: { code } });
  if (code.replace(/[\s-]/g, "").length > LINK_CODE_LENGTH) noteTold("recovery", "ended", player);
  if (!knownPlayers().length) return player;
  // A site that hands over its next user is done with its last.
  if ((await deviceOf(player))?.by_operator) {
    for (const other of knownPlayers().filter(({ id }) => id !== player.id)) {
      if ((await deviceOf(other))?.by_operator ?? true) await signOut(other);
    }
  }
  // One browser is one device, however often it is let in.
  const same = knownPlayers().find(({ id }) => id === player.id);
  if (!same || !(await deviceOf(same))) return player;
  await signOut(player);
  return { ...player, token: same.token };
}

/** @param {Player} player */
export async function signOut(player) {
  const id = (await deviceOf(player))?.id;
  // Forgotten first, so that the token's end is not taken for someone else's doing.
  forget(player.token, true);
  if (id) await lastingly(player).request("DELETE", "/v1/players/me/devices/{id}", { id }).catch(nullIf("unauthenticated"));
}
