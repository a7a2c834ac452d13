import { classes, html, svg } from "../core/page.js";
import { t } from "../words/index.js";

/** Where each face has its pips, on a three by three grid read row by row. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number[]} dice */
export function drawDice(dice) {
  if (!dice.length) return html`<div class="dice"></div>`;
  const best = Math.max(...dice);
  return html`<div class="dice" role="img" aria-label=${t.cazador.dice(dice.join(", "), best)}>
    ${dice.map((face, index) => drawDie(face, index === dice.indexOf(best)))}
  </div>`;
}

/** @param {number} face @param {boolean} best */
const drawDie = (face, best) =>
  html`<svg class=${classes({ die: true, best })} viewBox="0 0 40 40">
    <rect width="40" height="40" rx="8" />
    ${PIPS[face - 1]?.map(
      (pip) => svg`<circle r="4" cx=${10 + 10 * (pip % 3)} cy=${10 + 10 * Math.floor(pip / 3)} />`,
    )}
  </svg>`;
