import { choice } from "../core/controls.js";
import { html, nothing } from "../core/page.js";
import { serverNow } from "../core/server-time.js";
import { t } from "../words/index.js";

export const SLOWEST_CLOCK = 86_400;
export const USUAL_CLOCK = 120;
export const CLOCKS = [30, 60, USUAL_CLOCK, 300, SLOWEST_CLOCK];
const HURRY_SECONDS = 10;

/** A match's clock setting, in words. @param {number | null} seconds */
export function clockSetting(seconds) {
  if (!seconds) return t.noClock;
  if (seconds % 3600 === 0) return t.perTurn(`${seconds / 3600}\u00a0h`);
  return t.perTurn(seconds % 60 === 0 ? `${seconds / 60}\u00a0min` : `${seconds}\u00a0s`);
}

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

/** @param {View} view */
function secondsLeft({ deadline, turn_seconds }) {
  if (!deadline || !turn_seconds) return null;
  const untilDeadline = Math.ceil((Date.parse(deadline) - serverNow()) / 1000);
  return Math.min(Math.max(untilDeadline, 0), turn_seconds);
}

/** For the seat that is shown. @param {Game} game @param {View} view @param {number} timeouts */
export function drawClockWarning(game, view, timeouts) {
  if (view.status !== "playing" || view.you === null || !view.seats[view.you]?.in_play) return nothing;
  if (timeouts) return html`<p class="warning">${t.timedOut(timeouts)}</p>`;
  const hurry = view.awaiting.includes(view.you) && (secondsLeft(view) ?? Infinity) <= HURRY_SECONDS;
  return hurry ? html`<p class="warning">${whenTimeRunsOut(game)}</p>` : nothing;
}

/** @param {View} view */
export function drawClock(view) {
  const left = secondsLeft(view);
  if (left === null) return nothing;
  return html`<span
    class="clock ${left <= HURRY_SECONDS ? "hurry" : ""}"
    role="timer"
    aria-label=${t.timeLeft}
  >
    ${digits(left)}
  </span>`;
}

/** @param {number} seconds */
function digits(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
