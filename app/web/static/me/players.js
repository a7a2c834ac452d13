// The players that this browser holds a token for. The first is who it is now.
import { html } from "../core/page.js";
import { Problem, as } from "../core/server.js";
import { keep, recall } from "../core/storage.js";
import { t } from "../words/index.js";

export const LONGEST_NAME = 32;

/** @returns {Player[]} */
export const knownPlayers = () => recall("players", []);

export const currentPlayer = () => knownPlayers()[0] ?? null;

/** The player of this browser that sits in the match, if any. @param {{seats: Seat[]}} match */
export const seatedPlayer = ({ seats }) =>
  knownPlayers().find((player) => seats.some((seat) => seat.player_id === player.id)) ?? null;

/** @param {{seats: Seat[]}} match @param {Player | null} player */
export const seatsOf = ({ seats }, player) =>
  seats.filter((seat) => seat.player_id === player?.id).map(({ seat }) => seat);

/**
 * Acts as this browser's player, who is made if need be, and renamed if given another name.
 * @template T @param {(player: Player) => Promise<T>} action @param {string} [name]
 */
export async function asPlayer(action, name) {
  const known = knownPlayers().find((player) => player.name === name) ?? currentPlayer();
  const answer =
    known && (await unlessForgotten(known, async () => [await action(await named(known, name))]));
  if (answer) return /** @type {T} */ (answer[0]);
  const body = { name: name ?? known?.name ?? t.guest };
  return action(become(await as(null).request("POST", "/v1/players", { body })));
}

/** @param {Player} player @param {string} [name] */
async function named(player, name = player.name) {
  if (name === player.name) return become(player);
  return become({ ...player, ...(await as(player).request("PATCH", "/v1/players/me", { body: { name } })) });
}

/**
 * Gives `null`, and drops the player, if the server no longer takes its token.
 * @template T @param {Player} player @param {() => Promise<T>} action
 */
export async function unlessForgotten(player, action) {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof Problem && error.code === "unauthenticated")) throw error;
    forget(player);
    return null;
  }
}

/** @param {string} code a link's, or a recovery code */
export const playerOfCode = (code) => as(null).request("POST", "/v1/tokens", { body: { code } });

/** @param {Player} player */
export function become({ id, name, token }) {
  const player = { id, name, token };
  keepPlayers([player, ...knownPlayers().filter((other) => other.id !== id)]);
  return player;
}

/** By its token, since another window may have got a new one. @param {Player} player */
export const forget = (player) =>
  keepPlayers(knownPlayers().filter(({ token }) => token !== player.token));

/** @param {Player[]} players */
function keepPlayers(players) {
  keep("players", players);
  dispatchEvent(new Event("playerschange"));
}

export const nameField = () =>
  html`<label class="field">
    ${t.yourName}
    <input
      name="name"
      maxlength=${LONGEST_NAME}
      autocomplete="nickname"
      placeholder=${t.guest}
      value=${currentPlayer()?.name ?? ""}
    />
  </label>`;

/** Left empty, the field keeps the name that there is. @param {FormData} fields */
export const nameIn = (fields) => String(fields.get("name") ?? "").trim() || undefined;
