import { serverNow } from "../core/http.js";
import { html, nothing } from "../core/page.js";
import { t } from "../words/index.js";

const HURRY_SECONDS = 10;

/** A match's clock setting, in words. @param {number | null} seconds */
export function clockSetting(seconds) {
  if (!seconds) return t.noClock;
  if (seconds % 3600 === 0) return t.perTurn(`${seconds / 3600} h`);
  return t.perTurn(seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`);
}

/** @param {View} view */
export function drawClock({ deadline, turn_seconds }) {
  if (!deadline || !turn_seconds) return nothing;
  const untilDeadline = Math.ceil((Date.parse(deadline) - serverNow()) / 1000);
  const left = Math.min(Math.max(untilDeadline, 0), turn_seconds);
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
