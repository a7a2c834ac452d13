// The table of a game that lays out no cards: its seats, and its lines.
import { asThePageSays } from "../core/names.js";
import { classes, html, nothing, redraw } from "../core/page.js";
import { shrug } from "../core/persistence.js";
import { t } from "../words/index.js";
import { drawSeat } from "./board.js";
import { holds, readLine } from "./lines.js";

/** Gives how the table read before what is new to this seat, or `null` until that is known. */
export function memory() {
  /** @type {Map<string, readonly string[] | null>} */
  const tables = new Map();
  return (/** @type {Scene} */ { view, recent: [first], viewAt }) => {
    tables.set(`${view.you} ${view.version}`, view.words?.table ?? null);
    if (!first) return null;
    const key = `${view.you} ${first.version - 1}`;
    if (!tables.has(key)) {
      tables.set(key, null);
      viewAt(first.version - 1)
        .then(({ words }) => tables.set(key, words?.table ?? null))
        .then(redraw, shrug);
    }
    return tables.get(key) ?? null;
  };
}

/** @param {Scene} scene @param {readonly string[] | null} before */
export const drawPlainTable = (scene, before) =>
  html`<div class="company">${scene.view.seats.map((seat) => drawSeat(scene, seat))}</div>
    <ul class="slate paper" aria-label=${t.table.table}>
      ${scene.view.words?.table.map((line, at) => drawLine(scene.view, line, at, before))}
    </ul>`;

/** @param {View} view @param {string} line @param {number} at @param {readonly string[] | null} before */
function drawLine(view, line, at, before) {
  const said = (/** @type {string} */ words) => asThePageSays(view, words);
  const { label, text, pieces } = readLine(line);
  const changed = before?.includes(line) === false;
  const then = changed ? before.map(readLine) : null;
  /** @param {string} piece */
  const drawPiece = (piece) =>
    html`<span class=${classes({ piece: true, fresh: then && !holds(then, label, piece) })}>${said(piece)}</span> `;
  const content = pieces.length ? pieces.map(drawPiece) : said(text);
  return html`<li class=${classes({ changed })}>
    ${label ? html`<b>${said(label)}</b> <span class="pieces" data-spot="line-${at}">${content}</span>` : said(line)}
    ${changed ? html`<span class="spoken">${t.changed}</span>` : nothing}
  </li>`;
}
