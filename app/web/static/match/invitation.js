// What a view does not say of an invitation: who is asked, until when, and who said no.
import { lookup } from "../core/lookups.js";
import { nameAt } from "../core/names.js";
import { lastingly } from "../core/server.js";
import { currentPlayer, nameOf, seatedPlayer, seatsOf } from "../me/players.js";
import { t } from "../words/index.js";

/** @typedef {Summary | View} Match */

const openingOf = lookup(async (id) => {
  const [first] = (await lastingly().request("GET", "/v1/matches/{id}/log", { id, limit: 1 })).entries;
  const seconds = first?.events.find((event) => event.type === "match_created")?.lobby_seconds ?? 0;
  return { byServer: first?.by === "server", until: new Date(Date.parse(first?.at ?? "") + seconds * 1000).toISOString() };
});

/** Only my own list of matches has them. */
const invitedTo = lookup(async (id) => {
  for await (const match of lastingly(currentPlayer()).list("/v1/players/me/matches", { status: "lobby" })) {
    if (match.id === id) return match.invited;
  }
  return [];
});

/** Only the export has them, once it is over. */
const endOf = lookup(async (id) => {
  const { entries } = await lastingly().request("GET", "/v1/matches/{id}/export", { id });
  const { invite } = /** @type {{invite?: string[]}} */ (entries[0]?.command ?? {});
  const events = /** @type {Entry["events"]} */ (entries.at(-1)?.events ?? []);
  return { invite: invite ?? [], refusal: events.find((event) => event.type === "invitation_declined") };
});

/** @param {Match} match */
export const termsOf = (match) => (match.host === null ? openingOf(match.id) : undefined);

/** Whether a seek led to it. @param {Match} match */
export const isPairing = (match) => !match.tournament_id && termsOf(match)?.byServer === true;

/** The id of the player who asks, if one does. @param {Match} match */
export const inviterOf = (match) => (match.tournament_id || match.rated ? null : match.seats[0]?.player_id);

/** The `tag` of the invitation with which a guest takes the others out of a room. @param {Match} room */
export const insteadOf = (room) => `instead of ${room.id}`;

/** Their ids. @param {Match} match */
export function yetToAnswer(match) {
  if (match.started_at) return [];
  if (match.result) return unseated(match, match.host === null ? endOf(match.id)?.invite : []);
  if ("invited" in match) return [...match.invited];
  return unseated(match, match.host === null && seatedPlayer(match) ? invitedTo(match.id) : []);
}

/** @param {Match} match @param {readonly string[]} [ids] */
function unseated(match, ids = []) {
  return ids.filter((id) => !seatsOf(match, { id }).length);
}

/** Everyone but me who sits in it or is asked to, for a sentence. @param {Match} match */
export function othersIn(match) {
  const me = currentPlayer()?.id;
  const seated = match.seats.flatMap(({ seat, player_id }) => (player_id === me ? [] : nameAt(match, seat)));
  return t.list([...seated, ...yetToAnswer(match).flatMap((id) => (id === me ? [] : nameOf(id)))]);
}

/** Why it never started, and in a tournament what that gives me. @param {Match} match */
export function fateOf(match) {
  const me = currentPlayer()?.id ?? "";
  const { words, ids } = blameFor(match);
  if (!words) return match.result?.reason === "declined" ? "" : (t.reasons[match.result?.reason ?? ""] ?? "");
  if (ids.includes(me)) return words.me;
  const names = ids.map((id) => {
    const [seat] = seatsOf(match, { id });
    return seat === undefined ? nameOf(id) : nameAt(match, seat);
  });
  const scores = match.tournament_id && endOf(match.id)?.invite.includes(me);
  return `${words.other(t.list(names))} ${scores ? t.tournaments.youGetThePoint : ""}`.trim();
}

/** @param {Match} match */
function blameFor(match) {
  const reason = match.result?.reason;
  const silent = reason === "unanswered" ? yetToAnswer(match) : [];
  if (silent.length) return { words: t.calls.unanswered, ids: silent };
  const { invite, refusal } = (reason === "declined" && endOf(match.id)) || {};
  if (!refusal) return { words: null, ids: [] };
  if (refusal.seat !== null) return { words: t.calls.calledOff, ids: [match.seats[refusal.seat]?.player_id ?? ""] };
  return { words: t.calls.declined, ids: [invite?.[refusal.invitee ?? 0] ?? ""] };
}
