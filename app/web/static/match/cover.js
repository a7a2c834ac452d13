// Stands where the hand would be while a shared device changes hands.
import { report } from "../core/actions.js";
import { holdButton } from "../core/hold.js";
import { nameAt } from "../core/names.js";
import { html, nothing, redraw } from "../core/page.js";
import { t } from "../words/index.js";

/** @param {Sitting} sitting */
export const nextToHold = ({ view, mySeats }) =>
  mySeats.find((seat) => view.awaiting.includes(seat)) ?? null;

/** @param {Sitting} sitting */
export function drawCover(sitting) {
  const { game, view, mySeats } = sitting;
  const next = nextToHold(sitting);
  const others = mySeats.filter((seat) => seat !== next && game.mayInterrupt?.(view, seat));
  /** @param {number} seat @param {string} text */
  const opener = (seat, text) =>
    holdButton(text, `${seat} ${view.version}`, () => sitting.handTo(seat).then(redraw, report), {
      kind: seat === next ? "button primary" : "button",
      focus: seat === next,
    });
  const asked = mySeats.filter((seat) => view.awaiting.includes(seat));
  const drawAsked = () =>
    html`<p class="lead">${t.holdToAnswer}</p>
      <div class="row">${asked.map((seat) => opener(seat, nameAt(view, seat)))}</div>`;
  const drawNext = () =>
    html`${next === null
      ? nothing
      : html`<p class="lead">${t.passTo(nameAt(view, next))}</p>
          ${opener(next, t.showMyCards)}`}
    ${others.map((seat) => opener(seat, t.outOfTurn(nameAt(view, seat))))}`;
  return html`<div class="cover">
    <div class="fan" aria-hidden="true">
      ${[1, 2, 3].map(() => html`<span class="card back ${game.look}"></span>`)}
    </div>
    <div class="stack">
      ${view.window && asked.length > 1 ? drawAsked() : drawNext()}
    </div>
  </div>`;
}
