// A zone of a game's layout, with its pieces.
import { attempt } from "../core/actions.js";
import { toggle } from "../core/controls.js";
import { asThePageSays } from "../core/names.js";
import { classes, html, nothing } from "../core/page.js";
import { t } from "../words/index.js";
import { inSight } from "./picking.js";

/** @import {Picking, Piece, Zone} from "./picking.js" */

const MOST_FANNED = 5;

/** In a trick, each seat has a spot of its own. @param {Zone} zone @param {Piece} [piece] */
export const spotOf = ({ id, seat, shape }, piece) =>
  `zone-${seat}-${encodeURIComponent(id)}${shape === "trick" && piece ? `-${piece.seat}` : ""}`;

/** How far round the table a seat is from whoever looks, from 0 to under 1. @param {View} view @param {number} seat */
export const roundFrom = ({ you, seats }, seat) => ((seat - (you ?? 0) + seats.length) % seats.length) / seats.length;

/** The path is made relative, to work under a prefix. @param {Piece} piece */
export const drawFace = ({ picture, words }) =>
  picture ? html`<img src=".${picture}" alt="" draggable="false" />` : html`<bdi>${words}</bdi>`;

/** @param {Picking} picking @param {Zone} zone @param {boolean} [isHeld] in the hand of whoever looks */
export function drawZone(picking, zone, isHeld = false) {
  const { view } = picking.scene;
  const label = zone.label && asThePageSays(view, zone.label);
  const pieces = inSight(zone);
  const total = zone.pieces.reduce((sum, { count }) => sum + count, 0);
  // A hand of cards that are alike is drawn as a fan, and anything else as one with its number.
  const [only] = zone.shape === "hand" && pieces.length === 1 && !isHeld ? pieces : [];
  const behind = Array.from({ length: only ? Math.min(only.count, MOST_FANNED) - 1 : 0 }, () => only);

  /** @param {Piece} piece @param {number} at */
  function drawPlace(piece, at) {
    const drawn = drawPiece(picking, piece, zone.shape === "pile" ? total : piece.count, isHeld);
    if (zone.shape !== "trick") return drawn;
    const earlier = pieces.slice(0, at).filter(({ seat }) => seat === piece.seat).length;
    return html`<span class="played" .style=${inFrontOf(view, piece.seat, earlier)} data-spot=${spotOf(zone, piece)}>${drawn}</span>`;
  }

  const isAGap = zone.shape === "pile" && label && !pieces.length;
  const look = { zone: true, [`as-${zone.shape}`]: true, bare: !pieces.length && !isAGap, fanned: only };
  return html`<div class=${classes(look)} role="group" aria-label=${label || (isHeld ? t.yourHand : nothing)}>
    <div class="places" .style=${`--count: ${pieces.length + behind.length}`} data-spot=${spotOf(zone)}>
      ${behind.map((piece) => piece && html`<span class="place"><span class="face">${drawFace(piece)}</span></span>`)}
      ${isAGap ? html`<span class="place"><span class="face gap"></span></span>` : pieces.map(drawPlace)}
    </div>
    ${label ? html`<bdi class="caption">${label}</bdi>` : nothing}
  </div>`;
}

/** @param {View} view @param {number | null} seat @param {number} earlier how many pieces it has there already */
function inFrontOf(view, seat, earlier) {
  if (seat === null) return `--x: ${earlier * 0.35}; --y: 0`;
  const angle = roundFrom(view, seat) * 2 * Math.PI;
  return `--x: ${(earlier * 0.35 - Math.sin(angle)).toFixed(2)}; --y: ${Math.cos(angle).toFixed(2)}`;
}

/** @param {Picking} picking @param {Piece} piece @param {number} count @param {boolean} isHeld */
function drawPiece(picking, piece, count, isHeld) {
  const { view } = picking.scene;
  const words = asThePageSays(view, piece.words);
  const label = count > 1 ? `${words} ×${count}` : words;
  const face = html`<span class=${classes({ face: true, thick: count > 1 })} title=${label}>
    ${drawFace({ ...piece, words })} ${count > 1 ? html`<b class="how-many">${count}</b>` : nothing}
  </span>`;
  const canTap = picking.canTap(piece);
  if (!canTap && !isHeld) return html`<span class="place" role="img" aria-label=${label}>${face}</span>`;
  const move = picking.moveOnTap(piece);
  return toggle(face, () => (move ? attempt(() => picking.play(move)) : picking.tap(piece)), {
    kind: classes({ place: true, lit: picking.canAdd(piece) && !isHeld, dim: !canTap && picking.isByTapping }),
    label,
    pressed: picking.picked.includes(piece),
    off: !canTap,
    focus: canTap && isHeld,
    // So that a double tap only picks it.
    about: move ? "play" : undefined,
  });
}
