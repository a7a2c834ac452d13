// The players that this browser holds a token for, and which of them it is now.
import { notify } from "../core/actions.js";
import { lookup } from "../core/lookups.js";
import { plainName } from "../core/names.js";
import { html, nothing } from "../core/page.js";
import { as, lastingly, nullIf } from "../core/server.js";
import { keep, recall } from "../core/storage.js";
import { t } from "../words/index.js";

export const LONGEST_NAME = 32;

/** @returns {Player[]} */
export const knownPlayers = () => recall("players", []);

/**
 * While the browser is nobody: the id of the player that it lost, or "" if it signed out.
 * It does not pass by itself to another that it holds. @returns {string | null}
 */
export const lostPlayer = () => recall("lost", null);

export const currentPlayer = () => (lostPlayer() === null ? knownPlayers()[0] : null) ?? null;

/** The present player, if it sits in the match. @param {{seats: Seat[]}} match */
export const seatedPlayer = (match) => (seatsOf(match, currentPlayer()).length ? currentPlayer() : null);

/** @param {{seats: Seat[]}} match @param {{id: string} | null} player */
export const seatsOf = ({ seats }, player) =>
  seats.filter((seat) => seat.player_id === player?.id).map(({ seat }) => seat);

/** The ids of those who sit in it, but for bots and the present player. @param {{seats: Seat[]}} match */
export const otherPeople = ({ seats }, me = currentPlayer()) =>
  seats.flatMap(({ player_id }) => (player_id && player_id !== me?.id ? player_id : []));

/** `null` for one who is erased or banned. @param {string} id */
export const readName = async (id) =>
  (await lastingly().request("GET", "/v1/players/{id}", { id }).catch(nullIf("player_not_found")))?.name ?? null;

export const nameOnRecord = lookup(readName);

/** Anyone's name, for a sentence. @param {string} id */
export const nameOf = (id) => (nameOnRecord(id) === undefined ? "…" : plainName(nameOnRecord(id) ?? t.someone));

/**
 * Acts as this browser's player, who is made if there is none, and renamed if given another name.
 * @template T @param {(player: Player) => Promise<T>} action @param {string} [name]
 */
export async function asPlayer(action, name) {
  const known = currentPlayer();
  if (known && (!name || name === known.name)) return action(known);
  const body = { name: name ?? t.guest };
  const player = known
    ? { ...known, ...(await as(known).request("PATCH", "/v1/players/me", { body })) }
    : await as(null).request("POST", "/v1/players", { body });
  return action(become(player));
}

/** @param {Player} player */
export function become({ id, name, token }) {
  const player = { id, name, token };
  keepPlayers([player, ...knownPlayers().filter((other) => other.id !== id)], null);
  return player;
}

/** By its token, since another window may have got a new one. @param {string} token @param {boolean} [onPurpose] */
export function forget(token, onPurpose = false) {
  const present = currentPlayer();
  const lost = present?.token !== token ? lostPlayer() : onPurpose ? "" : present.id;
  keepPlayers(knownPlayers().filter((each) => each.token !== token), lost);
}

/** @param {Player[]} players @param {string | null} lost */
function keepPlayers(players, lost) {
  keep("lost", lost);
  keep("players", players);
  dispatchEvent(new Event("playerschange"));
}

addEventListener("tokenended", (ended) => {
  const { token, method } = /** @type {CustomEvent} */ (ended).detail;
  forget(token);
  // The screen has opened afresh, which cuts short the action that would have said this.
  if (method === "POST" || method === "PATCH") notify(t.refusals.unauthenticated ?? "");
});

/** @param {boolean} [warns] whether it says, once it has another name, that the player is renamed */
export function nameField(warns = true) {
  const name = currentPlayer()?.name;
  /** @param {{target: HTMLInputElement}} event */
  const warn = ({ target }) => target.parentElement?.nextElementSibling?.toggleAttribute("hidden", [name, ""].includes(target.value.trim()));
  const isNamed = warns && name && name !== t.guest;
  return html`<label class="field" @input=${isNamed ? warn : nothing}>
      ${t.yourName}
      <input name="name" maxlength=${LONGEST_NAME} autocomplete="nickname" placeholder=${t.guest} value=${name ?? ""} />
    </label>
    ${isNamed ? html`<p class="hint" hidden>${t.me.renames(plainName(name))}</p>` : nothing}`;
}

/** Left empty, the field keeps the name that there is. @param {FormData} fields */
export const nameIn = (fields) => String(fields.get("name") ?? "").trim() || undefined;
