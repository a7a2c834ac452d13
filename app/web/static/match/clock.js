import { choice } from "../core/controls.js";
import { HURRY_SECONDS, countdown, duration, secondsUntil } from "../core/countdown.js";
import { html, nothing } from "../core/page.js";
import { t } from "../words/index.js";

export const SLOWEST_CLOCK = 86_400;
export const USUAL_CLOCK = 120;
export const CLOCKS = [30, 60, USUAL_CLOCK, 300, SLOWEST_CLOCK];

/** Whether a clock needs its players to stay. @param {number | null} seconds */
export const isFast = (seconds) => seconds !== null && seconds < 3600;

/** A match's clock setting, in words. @param {number | null} seconds */
export const clockSetting = (seconds) => (seconds ? t.perTurn(duration(seconds)) : t.noClock);

/** @param {number[]} clocks 0 is none @param {number} chosen */
export const clockField = (clocks, chosen) =>
  choice(
    t.clock,
    "clock",
    clocks.map((seconds) => [seconds, clockSetting(seconds)]),
    chosen,
  );

/** @param {Game} game */
const whenTimeRunsOut = (game) => t.whenTimeRunsOut(game.timeoutMove?.() ?? t.movesForYou);

/** @param {Game} game */
export const whatATimeoutCosts = (game) => `${whenTimeRunsOut(game)} ${t.thirdTimeout}`;

/** A summary does not tell of one. @param {View | Summary} match */
export const windowOf = (match) => ("window" in match ? match.window : null);

/** @param {View | Summary} match */
function secondsLeft(match) {
  const allowed = windowOf(match) ?? match.turn_seconds;
  return match.deadline && allowed ? Math.min(secondsUntil(match.deadline), allowed) : null;
}

/** A slow turn is nearly over with a tenth of it left. @param {View | Summary} match */
function hurryAt(match) {
  const [window, turn] = [windowOf(match), match.turn_seconds];
  if (window) return Math.min(HURRY_SECONDS, window / 3);
  return turn && !isFast(turn) ? turn / 10 : HURRY_SECONDS;
}

/** @param {View | Summary} match */
export const isRunningOut = (match) => (secondsLeft(match) ?? Infinity) <= hurryAt(match);

/**
 * For the seat that is shown, or on a cover the one that is next.
 * @param {Game} game @param {View} view @param {number | null} seat @param {number} timeouts
 */
export function drawClockWarning(game, view, seat, timeouts) {
  if (view.status !== "playing" || seat === null || !view.seats[seat]?.in_play) return nothing;
  if (timeouts) return html`<p class="warning">${t.timedOut(timeouts)}</p>`;
  const hurry = view.awaiting.includes(seat) && !view.window && isRunningOut(view);
  return hurry ? html`<p class="warning">${whenTimeRunsOut(game)}</p>` : nothing;
}

/** @param {View | Summary} match */
export function drawClock(match) {
  const left = secondsLeft(match);
  return left === null ? nothing : countdown(left, isRunningOut(match));
}
