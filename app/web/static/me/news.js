// My matches and my invitations as they stand, from the player's stream, on every screen.
import { noteRating } from "../competition/rating.js";
import { NEVER } from "../core/countdown.js";
import { pause, redraw, reopen, thisVisit } from "../core/page.js";
import { shrug } from "../core/persistence.js";
import { Problem, as } from "../core/server.js";
import { inBatches, sharedWithOtherWindows } from "../core/streams.js";
import { currentPlayer, nameOnRecord, seatsOf } from "./players.js";

const BETWEEN_GLANCES_MS = 5_000;
const WHILE_REFUSED_MS = 20_000;

/** @import {News} from "../client/index.js" */

/** Every match of mine that was heard of since the page opened. @type {Map<string, Summary | View>} */
export const myMatches = new Map();
/** The open ones, by match. @type {Map<string, Summary>} */
export const invitations = new Map();
/** Those that closed while this page had yet to answer them. @type {Map<string, Summary>} */
export const lapsedInvitations = new Map();
export let banned = false;
let listening = false;

/** @param {Summary | View} match */
export const waitsForMe = (match) => seatsOf(match, currentPlayer()).some((seat) => match.awaiting.includes(seat));

/** The nearest deadline first. @param {Iterable<Summary | View>} [matches] */
export const awaitingMe = (matches = myMatches.values()) =>
  [...matches].filter(waitsForMe).sort((a, b) => (a.deadline ?? NEVER).localeCompare(b.deadline ?? NEVER));

/**
 * Hands over the matches that the stream has just told of, by default while the screen is open.
 * @param {(matches: (Summary | View)[]) => unknown} listener
 */
export function onNews(listener, signal = thisVisit()) {
  const hear = (/** @type {Event} */ news) => listener(/** @type {CustomEvent} */ (news).detail);
  addEventListener("news", hear, { signal });
}

/** The same for what is said in my matches. @param {(matchId: string, message: Schema["Message"]) => unknown} listener */
export function onMessage(listener, signal = thisVisit()) {
  const hear = (/** @type {Event} */ news) => listener(.../** @type {CustomEvent<Parameters<typeof listener>>} */ (news).detail);
  addEventListener("said", hear, { signal });
}

/** For a screen that opened before the stream: what was said in between is on neither. @param {() => unknown} listener */
export function onceListening(listener) {
  if (!listening) addEventListener("listening", listener, { once: true, signal: thisVisit() });
}

function noteListening() {
  if (listening) return;
  listening = true;
  dispatchEvent(new Event("listening"));
}

/** @param {Player} player @param {AbortSignal} signal */
export async function followNews(player, signal) {
  const forgetAll = () => [myMatches, invitations, lapsedInvitations].forEach((each) => each.clear());
  signal.addEventListener("abort", () => {
    forgetAll();
    banned = listening = false;
  });
  const me = as(player, { signal, lang: undefined });
  while (!signal.aborted) {
    try {
      if (banned) await me.request("GET", "/v1/players/me").then(reopen);
      banned = false;
      const updates = me.updates({ messages: true, pacing: sharedWithOtherWindows(BETWEEN_GLANCES_MS, noteListening) });
      await inBatches(updates, (batch) => signal.aborted || tell(batch.flatMap((news) => take(news, player))));
    } catch (error) {
      shrug(error);
      if (!signal.aborted) listening = false;
      banned = error instanceof Problem && error.code === "banned";
      if (banned) forgetAll();
      redraw();
    }
    await pause(WHILE_REFUSED_MS);
  }
}

/** @param {(Summary | View)[]} detail */
function tell(detail) {
  dispatchEvent(new CustomEvent("news", { detail }));
  redraw();
}

/** Gives the match that it tells of. @param {News} news @param {Player} player @returns {(Summary | View)[]} */
function take(news, player) {
  switch (news.type) {
    case "match":
      myMatches.set(news.view.id, news.view);
      noteRating(news.view, player);
      // So an erasure is told, also of a match that its player never sat down in.
      if (news.view.result) nameOnRecord.doubt();
      return [news.view];
    case "invitation":
      if (news.open) invitations.set(news.match.id, news.match);
      else if (invitations.delete(news.match.id)) lapsedInvitations.set(news.match.id, news.match);
      return [news.match];
    case "message":
      dispatchEvent(new CustomEvent("said", { detail: [news.match_id, news.message] }));
      return [];
    case "history_changed":
      myMatches.delete(news.match_id);
  }
  return [];
}
