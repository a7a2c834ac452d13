import { toggle } from "../core/controls.js";
import { countdown, secondsUntil } from "../core/countdown.js";
import { html, nothing } from "../core/page.js";
import { t } from "../words/index.js";
import { noteTold } from "./told.js";

/** @param {Call} call @param {boolean} [closes] whether it can be put away */
export function drawCall({ subject, stage, text, detail, until, toDo, ways }, closes = true) {
  const look = { kind: "button round quiet", label: t.calls.putAway, about: subject };
  const about = [until && toDo, detail].filter(Boolean).join(" · ");
  return html`<div class="call" data-subject=${subject}>
    <p>
      <b>${text}</b>
      <span>${until ? countdown(secondsUntil(until)) : nothing} <small>${about}</small></span>
    </p>
    <div class="row">${ways}</div>
    ${closes ? toggle("✕", () => noteTold(subject, stage), look) : nothing}
  </div>`;
}
