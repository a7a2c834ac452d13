// A table in words, read as labels and their pieces. A piece that changes its label has moved.
import { html } from "../core/page.js";

const LONGEST_LABEL = 80;
const LONGEST_PIECE = 32;

/** @typedef {{label: string, text: string, pieces: string[]}} Line */

/** "Ana: Tomato, Corn." is a label and two pieces. A sentence has none. @param {string} line @returns {Line} */
export function readLine(line) {
  const colon = line.indexOf(": ");
  if (colon <= 0 || colon > LONGEST_LABEL) return { label: "", text: line, pieces: [] };
  const text = line.slice(colon + 2);
  const pieces = text.replace(/\.$/, "").split(/, (?![^(]*\))/);
  const short = pieces.every((piece) => piece.length <= LONGEST_PIECE && !piece.includes(". "));
  return { label: line.slice(0, colon), text, pieces: short ? pieces : [] };
}

/** @param {Line[]} lines @param {string} label @param {string} piece */
export const holds = (lines, label, piece) =>
  lines.some((line) => line.label === label && line.pieces.includes(piece));

/** @param {Moment} moment @returns {Flight[]} */
export function flightsBetweenLines({ view, entry, before }) {
  if (!view.words || !before?.words?.table.length) return [];
  const [now, then] = [view.words.table.map(readLine), before.words.table.map(readLine)];
  const mover = `seat-${entry?.seat}`;

  /** A line that has gone is stood in for by the seat that it named. @param {string} label */
  function spotOf(label) {
    const line = now.findIndex((each) => each.label === label);
    const named = view.seats.find(({ name }) => label.includes(name));
    return line >= 0 ? `line-${line}` : named ? `seat-${named.seat}` : mover;
  }

  /** @param {string} label @param {string} piece */
  function originOf(label, piece) {
    if (holds(then, label, piece)) return null;
    const left = then.find((line) => line.pieces.includes(piece) && !holds(now, line.label, piece));
    if (left) return spotOf(left.label);
    // Under a label that was there already, it may as well be a count that has changed.
    return then.some((line) => line.label === label) ? null : mover;
  }

  return now.flatMap(({ label, pieces }, at) =>
    pieces.flatMap((piece) => {
      const from = originOf(label, piece);
      return from ? { from, to: `line-${at}`, face: html`<span class="card worded">${piece}</span>` } : [];
    }),
  );
}
