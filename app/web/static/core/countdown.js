// The shell redraws the page for as long as one of these is on it.
import { t } from "../words/index.js";
import { html } from "./page.js";
import { serverNow } from "./server-time.js";

export const HURRY_SECONDS = 10;
/** Sorts after any time. */
export const NEVER = "9";

/** @param {string} time */
export const secondsUntil = (time) => Math.max(Math.ceil((Date.parse(time) - serverNow()) / 1000), 0);

/** @param {number} seconds */
export const countdown = (seconds, hurry = seconds <= HURRY_SECONDS) =>
  html`<span class="clock ${hurry ? "hurry" : ""}" role="timer" aria-label=${t.timeLeft}
    >${digits(seconds)}</span
  >`;

/** @param {number} seconds */
function digits(seconds) {
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (!hours) return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
  if (hours >= 48) return t.days(Math.round(hours / 24));
  return minutes % 60 ? `${hours} h ${minutes % 60} min` : `${hours} h`;
}

/** A length of time that somebody chose. @param {number} seconds */
export function duration(seconds) {
  if (seconds > 86_400 && seconds % 86_400 === 0) return t.days(seconds / 86_400);
  if (seconds % 3600 === 0) return `${seconds / 3600}\u00a0h`;
  return seconds % 60 === 0 ? `${seconds / 60}\u00a0min` : `${seconds}\u00a0s`;
}
