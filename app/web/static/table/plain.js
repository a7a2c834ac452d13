// The table of any game that has none of its own here, made from the `words` of its views.
import { button } from "../core/controls.js";
import { trophy } from "../core/drawings.js";
import { asThePageSays, drawWho } from "../core/names.js";
import { classes, html, nothing, redraw } from "../core/page.js";
import { shrug } from "../core/persistence.js";
import { t, translated } from "../words/index.js";
import { flightsIn, holds, readLine } from "./lines.js";

/** @param {GameInfo} game @returns {GameFace} */
export function plain(game) {
  const description = () => (game.description ? translated(game.description) : "");
  const rules = () =>
    html`${[...description().split(/\n\s*\n/), t.plain.howToPlay].map((text) => html`<p>${text}</p>`)}`;
  const back = html`<span class="card back plain"></span>`;
  return {
    look: "plain",
    pitch: () => description().split(/(?<=[.!?])\s/)[0] || t.plain.pitch,
    lid: () => [back, back, html`<span class="card letter">${[...game.name][0]}</span>`, back, back],
    rules,
    async layTable() {
      const linesBefore = memory();
      return {
        rules,
        board: (scene) => drawBoard(scene, linesBefore(scene)),
        hand: drawMoves,
        flights: flightsIn,
      };
    },
  };
}

/** Gives how the table read before what is new to this seat, or `null` until that is known. */
function memory() {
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
const drawBoard = (scene, before) =>
  html`<ul class="company">
      ${scene.view.seats.map((seat) => drawSeat(scene, seat))}
    </ul>
    <ul class="slate paper" aria-label=${t.plain.table}>
      ${scene.view.words?.table.map((line, at) => drawLine(scene.view, line, at, before))}
    </ul>`;

/** @param {Scene} scene @param {Seat} seated */
function drawSeat({ view, isAway }, { seat, team, left_by }) {
  const won = view.result?.winners?.includes(seat);
  const look = { own: seat === view.you, awaited: view.awaiting.includes(seat), won, out: left_by };
  const notes = [team !== null && t.plain.team(team + 1), left_by && t.outBy[left_by]].filter(Boolean);
  return html`<li class=${classes(look)} data-spot="seat-${seat}">
    ${drawWho(view, seat, isAway(seat))}
    ${notes.length ? html`<small>${notes.join(" · ")}</small>` : nothing}
    <b>${won ? trophy : nothing} ${view.result?.scores?.[seat] ?? nothing}</b>
  </li>`;
}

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

/** @param {Scene} scene */
function drawMoves({ view, inRetrospect, play }) {
  if (inRetrospect) return nothing;
  if (!view.legal_moves.length) return html`<p class="guide">${t.plain.waiting}</p>`;
  const awaited = view.you !== null && view.awaiting.includes(view.you);
  return html`<p class="guide">${awaited ? t.plain.choose : t.plain.mayInterrupt}</p>
    <div class="options" role="group" aria-label=${t.plain.moves}>
      ${view.legal_moves.map((move, index) =>
        button(asThePageSays(view, view.words?.moves[index] ?? ""), () => play(move), { kind: "button", focus: !index }),
      )}
    </div>`;
}
