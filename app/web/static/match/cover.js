// Stands where the hand would be while a shared device changes hands.
import { button } from "../core/controls.js";
import { html, nothing } from "../core/page.js";
import { t } from "../words/index.js";
import { nameAt } from "./headline.js";

/** @param {Sitting} sitting */
export function drawCover(sitting) {
  const { game, view, mySeats } = sitting;
  const next = mySeats.find((seat) => view.awaiting.includes(seat));
  const others = mySeats.filter((seat) => seat !== next && game.mayInterrupt?.(view, seat));
  /** @param {number} seat */
  const interrupt = (seat) => button(t.outOfTurn(nameAt(view, seat)), () => sitting.handTo(seat));
  return html`<div class="cover">
    <div class="fan" aria-hidden="true">
      ${[1, 2, 3].map(() => html`<span class="card back ${game.id}"></span>`)}
    </div>
    <div class="stack">
      ${next === undefined
        ? nothing
        : html`<p class="lead">${t.passTo(nameAt(view, next))}</p>
            ${button(t.showMyCards, () => sitting.handTo(next), {
              kind: "button primary",
              focus: true,
            })}`}
      ${others.map(interrupt)}
    </div>
  </div>`;
}
