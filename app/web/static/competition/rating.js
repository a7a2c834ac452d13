// A rating, and what a match did to it.
import { link } from "../core/controls.js";
import { html, nothing, thisVisit } from "../core/page.js";
import { every } from "../core/persistence.js";
import { as } from "../core/server.js";
import { Notebook } from "../core/storage.js";
import { gameName } from "../games.js";
import { language, t } from "../words/index.js";

/** @typedef {Schema["GameRating"]} Rating */

const LOOK_AGAIN_MS = 1_000;
// A match counts within a second or two of its end.
const MOST_LOOKS = 30;
const TIMEOUT_MS = 30_000;

/**
 * The server gives only the present rating. So those seen are kept, for each player and game, by
 * the number of matches that had counted. @type {Notebook<Record<number, number>>}
 */
const seen = new Notebook("ratings", 20);
const asked = new Set();

/** @param {number} number */
const figure = (number) =>
  number.toLocaleString(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 }).replace("-", "−");

/** @param {{rating: number, provisional: boolean}} rated */
export const drawRating = ({ rating, provisional }) =>
  html`<b>${figure(rating)}</b>${provisional ? html`<abbr title=${t.ratings.provisional}>?</abbr>` : nothing}`;

/** Gives the present rating, and those seen. @param {View} view @param {Player} player @param {AbortSignal} signal */
async function readRating({ game }, { id }, signal = thisVisit()) {
  const { ratings } = await as(null, { signal }).request("GET", "/v1/players/{id}", { id });
  const now = ratings.find((each) => each.game === game);
  const { matches = 0, rating = 0 } = now ?? {};
  const kept = seen.get(`${id} ${game}`) ?? {};
  // After a void, all later matches are rated again.
  const stillHolds = (kept[matches] ?? rating) === rating;
  /** @type {Record<number, number>} */
  const history = { ...(stillHolds ? kept : {}), 0: 0, [matches]: rating };
  seen.set(`${id} ${game}`, history);
  return { now, history };
}

/** For each view on the player's stream, whatever is on screen. @param {View} view @param {Player} player */
export function noteRating(view, player) {
  if (!view.rated || view.result || asked.has(view.id)) return;
  asked.add(view.id);
  readRating(view, player, AbortSignal.timeout(TIMEOUT_MS)).catch(() => asked.delete(view.id));
}

/** Which of my matches that count this one is, from 1, or 0 if none. @param {View} view @param {Player} player */
async function placeOf({ id, game }, player) {
  const counted = [];
  for await (const match of as(player).list("/v1/players/me/matches", { status: "finished", game })) {
    if (match.rated && !match.voided) counted.push(match);
  }
  return counted.reverse().findIndex((match) => match.id === id) + 1;
}

/** Gives what draws my rating after the match, once that has counted. @param {View} view @param {Player} player */
export function watchRating(view, player) {
  /** @type {(Rating & {change: number | null}) | undefined} */
  let rated;
  let [place, looks] = [0, 0];
  const look = every(LOOK_AGAIN_MS, async () => {
    if (rated || (looks += 1) > MOST_LOOKS) return;
    place ||= await placeOf(view, player);
    const { now, history } = await readRating(view, player);
    if (!place || !now || now.matches < place) return;
    const [before, after] = [history[place - 1], history[place]];
    const change = before === undefined || after === undefined ? null : after - before;
    rated = { ...now, rating: after ?? now.rating, change };
  });
  look();
  return () => {
    if (!rated) return nothing;
    const { rating, change, provisional } = rated;
    const moved = change ? t.ratings[change > 0 ? "rose" : "fell"](figure(Math.abs(change)), figure(rating)) : t.ratings.is(figure(rating));
    const sentence = place === 1 ? t.ratings.first(figure(rating)) : moved;
    return link(`${sentence} ${provisional ? t.ratings.stillProvisional : ""}`, `/leaderboard/${view.game}`, "rating");
  };
}

/** @param {readonly Rating[]} ratings */
export const drawRatings = (ratings) =>
  html`<h2>${t.ratings.title}</h2>
    ${ratings.length
      ? html`<ul class="rows">
          ${ratings.map(
            (rated) =>
              html`<li>
                <span>
                  ${link(gameName(rated.game), `/leaderboard/${rated.game}`, "")}
                  <small>${t.ratings.matches(rated.matches)}</small>
                </span>
                <span>${drawRating(rated)}</span>
              </li>`,
          )}
        </ul>
        ${ratings.some(({ provisional }) => provisional)
          ? html`<p class="hint">${t.ratings.aboutProvisional}</p>`
          : nothing}`
      : html`<p class="hint">${t.ratings.none} ${t.ratings.whatCounts}</p>`}`;
