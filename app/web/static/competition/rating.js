// A rating, and what a match did to it.
import { link } from "../core/controls.js";
import { html, nothing } from "../core/page.js";
import { every, insist, shrug } from "../core/persistence.js";
import { Notebook } from "../core/storage.js";
import { gameName } from "../games.js";
import { language, t } from "../words/index.js";
import * as api from "./api.js";

/** @typedef {Answer<"/v1/players/{id}", "get">["ratings"][number]} Rating */

const LOOK_AGAIN_MS = 1_000;
// A match counts within a second or two of its end.
const MOST_LOOKS = 15;

/** The server gives only the present rating, so each match's start is noted. @type {Notebook<{rating: number, matches: number}>} */
const before = new Notebook("ratings", 100);
const asked = new Set();

/** @param {number} number @param {"auto" | "always"} [signDisplay] */
const figure = (number, signDisplay) =>
  number.toLocaleString(language, { minimumFractionDigits: 1, maximumFractionDigits: 1, signDisplay });

/** @param {{rating: number, provisional: boolean}} rated */
export const drawRating = ({ rating, provisional }) =>
  html`<b>${figure(rating)}</b>${provisional ? html`<abbr title=${t.ratings.provisional}>?</abbr>` : nothing}`;

/** @param {View} view @param {Player} player */
const ratingIn = async (view, player) =>
  (await api.player(player.id)).ratings.find(({ game }) => game === view.game);

/** @param {View} view @param {Player} player */
export function noteRating(view, player) {
  if (!view.rated || view.status !== "playing" || asked.has(view.id)) return;
  asked.add(view.id);
  insist(() => ratingIn(view, player))
    .then((now) => before.set(view.id, { rating: now?.rating ?? 0, matches: now?.matches ?? 0 }))
    .catch(shrug);
}

/** Gives what draws my rating, once the match has counted. @param {View} view @param {Player} player */
export function watchRating(view, player) {
  const then = before.get(view.id);
  /** @type {Rating | undefined} */
  let now;
  let looks = 0;
  const counted = () => now && now.matches > (then?.matches ?? 0);
  every(LOOK_AGAIN_MS, async () => {
    if (!counted() && (looks += 1) <= MOST_LOOKS) now = await ratingIn(view, player);
  });
  return () => {
    if (!now || !counted()) return nothing;
    // With other matches in between, the difference is not this one's.
    const change = then && now.matches === then.matches + 1 ? now.rating - then.rating : null;
    const told = html`${t.ratings.yours} ${drawRating(now)}
    ${change === null ? nothing : `(${figure(change, "always")})`}`;
    return link(told, `/leaderboard/${view.game}`, "rating");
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
        </ul>`
      : html`<p class="hint">${t.ratings.none} ${t.ratings.whatCounts}</p>`}`;
