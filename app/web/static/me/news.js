// My matches and my invitations as they stand, from the player's stream, on every screen.
import { noteRating } from "../competition/rating.js";
import { redraw, thisVisit } from "../core/page.js";
import { shrug } from "../core/persistence.js";
import { follow } from "../core/stream.js";
import { inFront } from "../core/windows.js";
import { isOver } from "../match/headline.js";
import * as api from "./api.js";
import { currentPlayer, knownPlayers, seatedPlayer, seatsOf, unlessForgotten } from "./players.js";

const BETWEEN_GLANCES_MS = 5_000;

/** @typedef {{type: "match", view: View} | {type: "invitation", match: Summary, open: boolean}} News */
/** @typedef {{match: Summary, player: Player}} Invitation */

/** Every match of mine that was heard of since the page opened. @type {Map<string, Summary | View>} */
export const myMatches = new Map();
/** The open ones, by match. @type {Map<string, Invitation>} */
export const invitations = new Map();

let following = new AbortController();
let followed = "";

/** @param {Summary | View} match */
export const waitsForMe = (match) =>
  seatsOf(match, seatedPlayer(match)).some((seat) => match.awaiting.includes(seat));

/**
 * For as long as the screen is open, hands over the matches that the stream has just told of.
 * @param {(matches: (Summary | View)[]) => unknown} listener
 */
export function onNews(listener) {
  const hear = (/** @type {Event} */ news) => listener(/** @type {CustomEvent} */ (news).detail);
  addEventListener("news", hear, { signal: thisVisit() });
}

/** Starts afresh if the browser's players have changed. */
export function followPlayers() {
  const tokens = String(knownPlayers().map(({ token }) => token));
  if (tokens === followed) return;
  followed = tokens;
  following.abort();
  following = new AbortController();
  myMatches.clear();
  invitations.clear();
  for (const player of knownPlayers()) {
    unlessForgotten(player, () => followPlayer(player, following.signal)).catch(shrug);
  }
}

/** @param {Player} player @param {AbortSignal} until */
function followPlayer(player, until) {
  const isCurrent = player.id === currentPlayer()?.id;
  const hasMatches = () =>
    [...myMatches.values()].some((match) => !isOver(match) && seatsOf(match, player).length);
  let opened = false;
  return follow({
    until,
    pause: BETWEEN_GLANCES_MS,
    holds: () => isCurrent && inFront(),
    // Those that the browser once was are of interest only until their matches end.
    done: () => opened && !isCurrent && !hasMatches(),
    async open(signal, lastId) {
      await dropClosedInvitations(player, signal);
      const body = await api.stream(player, signal, lastId);
      opened = true;
      return body;
    },
    receive(/** @type {News[]} */ messages) {
      for (const news of messages) take(news, player);
      if (!messages.length) return;
      const detail = messages.map((news) => (news.type === "match" ? news.view : news.match));
      dispatchEvent(new CustomEvent("news", { detail }));
      redraw();
    },
  });
}

/** @param {News} news @param {Player} player */
function take(news, player) {
  if (news.type === "match") {
    myMatches.set(news.view.id, news.view);
    noteRating(news.view, player);
  }
  if (news.type !== "invitation") return;
  if (news.open) invitations.set(news.match.id, { match: news.match, player });
  else invitations.delete(news.match.id);
}

/** A stream says nothing of those that closed before it opened. @param {Player} player @param {AbortSignal} signal */
async function dropClosedInvitations(player, signal) {
  const known = [...invitations.values()].filter((each) => each.player.id === player.id);
  if (!known.length) return;
  const { items } = await api.invitations(player, signal);
  for (const { match } of known) {
    if (!items.some(({ id }) => id === match.id)) invitations.delete(match.id);
  }
  redraw();
}
