// Matches that the server arranges, and sends as invitations: those of seeks and of tournaments.
import { Connection } from "./connection.js";
import { pause } from "./line.js";
import { Problem, nullIf } from "./problem.js";

/** @import {Schemas, Summary} from "../shapes.js" */
/** @import {Client} from "./client.js" */
/** @import {Match} from "./match.js" */

const HELD_SECONDS = 5;
const FAREWELL_MS = 3_000;
// The invitation closed just before the answer.
const TOO_LATE = ["match_over", "not_invited"];

/**
 * The first invitation that fits, or `null` after a few seconds.
 * @param {Connection} http @param {(match: Summary) => boolean | Promise<boolean>} fits @param {AbortSignal} [signal]
 */
async function invitationThat(http, fits, signal) {
  const asking = { wait: HELD_SECONDS, limit: 200, signal };
  for (const match of (await http.request("GET", "/v1/players/me/invitations", asking)).items) {
    if (await fits(match)) return match;
  }
  // The list is held only while it is empty.
  await pause(1, http.settings.signal, signal);
  return null;
}

/** @param {Client} me @param {Connection} http @param {Schemas["NewSeek"]} body @param {AbortSignal} [signal] */
export async function seek(me, http, body, signal) {
  /** Anyone can send a challenge on the same terms. @param {Summary} match */
  async function isPairing({ id, game, turn_seconds, tournament_id }) {
    if (game !== body.game || turn_seconds !== body.turn_seconds || tournament_id) return false;
    const { entries } = await http.request("GET", "/v1/matches/{id}/log", { id, limit: 1, signal });
    return entries[0]?.by === "server";
  }

  const mine = async () => (await http.request("GET", "/v1/players/me/matches", { game: body.game, signal })).items;
  // The seek itself says better what is wrong with a game's name.
  const earlier = (await mine().catch(nullIf("invalid_request"))) ?? [];
  const lastStart = earlier.reduce((last, { started_at: at }) => (at && at > last ? at : last), "");

  /** Whoever else answers this player's invitations may have been quicker. */
  async function acceptedElsewhere() {
    for (const match of await mine()) {
      const isNew = match.started_at ? match.started_at > lastStart : match.status === "lobby";
      if (isNew && match.my_seats.length && (await isPairing(match))) return me.match(match.id);
    }
    return null;
  }

  let seekId = "";
  try {
    for (;;) {
      // Asking again renews it. If a rival fails to come, the server seeks again.
      seekId = (await http.request("POST", "/v1/seeks", { body, signal })).id;
      const pairing = await invitationThat(http, isPairing, signal);
      const accepted = pairing && (await me.accept(pairing.id, { signal }).catch(nullIf(...TOO_LATE)));
      const match = accepted ?? (await acceptedElsewhere());
      if (match && (await starts(match, signal))) return match;
    }
  } finally {
    // Or a rival would be paired with someone who has gone. It also declines an open pairing.
    const outlasting = new Connection(http.url, { ...http.settings, signal: AbortSignal.timeout(FAREWELL_MS) });
    if (seekId) await outlasting.request("DELETE", "/v1/seeks/{id}", { id: seekId }).catch(() => {});
  }
}

/** @param {Match} match @param {AbortSignal} [signal] */
async function starts(match, signal) {
  for await (const { view } of match.updates({ signal })) if (view.started_at) return true;
  return false;
}

/** Does nothing for one who has entered already. @param {Client} me @param {string} id @param {AbortSignal} [signal] */
export async function enter(me, id, signal) {
  const asking = { id, signal };
  try {
    return await me.request("POST", "/v1/tournaments/{id}/entries", asking);
  } catch (error) {
    if (!(error instanceof Problem && error.status === 409)) throw error;
    const tournament = await me.request("GET", "/v1/tournaments/{id}", asking);
    if (!tournament.standings.some(({ player_id }) => player_id === me.id)) throw error;
    return tournament;
  }
}

/**
 * @param {Client} me @param {Connection} http @param {string} id @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<Match, void, undefined>}
 */
export async function* matchesOf(me, http, id, signal) {
  // In the server's own spelling.
  ({ id } = await enter(me, id, signal));
  // Those that an earlier run left.
  const given = new Set();
  for (const status of /** @type {const} */ (["lobby", "playing"])) {
    for await (const match of me.list("/v1/players/me/matches", { status, signal })) {
      if (match.tournament_id !== id || !match.my_seats.length || given.has(match.id)) continue;
      given.add(match.id);
      yield me.match(match.id);
    }
  }
  for (;;) {
    const { status, standings } = await me.request("GET", "/v1/tournaments/{id}", { id, signal });
    const isIn = standings.some(({ player_id, withdrawn }) => player_id === me.id && !withdrawn);
    if (status === "finished" || status === "cancelled" || !isIn) return;
    const invitation = await invitationThat(http, (match) => match.tournament_id === id, signal);
    const match = invitation && (await me.accept(invitation.id, { signal }).catch(nullIf(...TOO_LATE)));
    if (match) yield match;
  }
}
