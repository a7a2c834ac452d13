// My matches and my invitations as they stand, from the player's stream, on every screen.
import { noteRating } from "../competition/rating.js";
import { redraw, thisVisit } from "../core/page.js";
import { shrug } from "../core/persistence.js";
import { as } from "../core/server.js";
import { inBatches, sharedWithOtherWindows } from "../core/streams.js";
import { inFront } from "../core/windows.js";
import { isOver } from "../match/headline.js";
import { currentPlayer, knownPlayers, seatedPlayer, seatsOf, unlessForgotten } from "./players.js";

const BETWEEN_GLANCES_MS = 5_000;

/** @import {News} from "../client/index.js" */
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

/** @param {Player} player @param {AbortSignal} signal */
function followPlayer(player, signal) {
  const isCurrent = player.id === currentPlayer()?.id;
  const hasMatches = () =>
    [...myMatches.values()].some((match) => !isOver(match) && seatsOf(match, player).length);
  const { during, between } = sharedWithOtherWindows(BETWEEN_GLANCES_MS, () => isCurrent && inFront());
  const done = new AbortController();
  let answered = false;
  const onStatus = (/** @type {unknown} */ trouble) => (answered ||= !trouble);
  // Those that the browser once was are of interest only until their matches end.
  async function unlessDone() {
    await between();
    if (answered && !hasMatches()) done.abort();
  }
  const me = as(player, { signal, lang: undefined, ...(isCurrent ? {} : { onStatus }) });
  return inBatches(me.updates({ signal: done.signal, pacing: { during, between: unlessDone } }), (batch) => {
    if (signal.aborted) return;
    const detail = batch.flatMap((news) => take(news, player));
    dispatchEvent(new CustomEvent("news", { detail }));
    redraw();
  });
}

/** Gives the match that it tells of. @param {News} news @param {Player} player @returns {(Summary | View)[]} */
function take(news, player) {
  switch (news.type) {
    case "match":
      myMatches.set(news.view.id, news.view);
      noteRating(news.view, player);
      return [news.view];
    case "invitation":
      if (news.open) invitations.set(news.match.id, { match: news.match, player });
      else invitations.delete(news.match.id);
      return [news.match];
    case "history_changed":
      myMatches.delete(news.match_id);
  }
  return [];
}
