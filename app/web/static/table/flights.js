// Pieces have no identity, or a hidden one could be followed. So what one zone has lost is taken to
// be what another has gained.
import { html } from "../core/page.js";
import { drawFace, spotOf } from "./zones.js";

/** @import {Piece, Zone} from "./picking.js" */
/** @typedef {{zone: Zone, piece: Piece}} Placed */

const MOST_OF_A_KIND = 4;

/** @param {Placed} one @param {Placed} other */
const looksAlike = ({ piece }, { piece: other }) => piece.picture === other.picture && piece.words === other.words;

/** Those of `these` that `those` lack, zone by zone. @param {readonly Zone[]} these @param {readonly Zone[]} those @returns {Placed[]} */
function beyond(these, those) {
  return these.flatMap((zone) => {
    const there = (those.find((each) => spotOf(each) === spotOf(zone))?.pieces ?? []).map((piece) => ({ zone, piece, left: piece.count }));
    return zone.pieces.flatMap((piece) => {
      let count = piece.count;
      for (const other of there.filter((each) => looksAlike(each, { zone, piece }))) {
        const both = Math.min(count, other.left);
        [count, other.left] = [count - both, other.left - both];
      }
      return Array(Math.min(count, MOST_OF_A_KIND)).fill({ zone, piece });
    });
  });
}

/** @param {Moment} moment @returns {Flight[]} */
export function flightsBetweenZones({ view, entry, before }) {
  const [now, then] = [view.words?.layout ?? [], before?.words?.layout ?? []];
  if (!then.length) return [];
  const gone = beyond(then, now);
  /** @param {(each: Placed) => boolean} fits */
  const take = (fits) => (gone.some(fits) ? gone.splice(gone.findIndex(fits), 1)[0] : undefined);

  const flights = beyond(now, then)
    .map((come) => ({ come, origin: take((each) => looksAlike(each, come)) }))
    .flatMap(({ come: { zone, piece }, origin }) => {
      // It has been turned over on its way.
      origin ??= take((each) => each.zone.seat === (piece.seat ?? entry?.seat) && each.zone.seat !== zone.seat);
      origin ??= piece.seat === null ? (take((each) => each.zone.shape === "pile") ?? take((each) => each.zone.shape !== "trick")) : undefined;
      const from = origin ? spotNow(now, origin) : piece.seat === null ? null : `seat-${piece.seat}`;
      const isPlayed = zone.seat === null && origin?.zone.seat !== null;
      return from ? { isPlayed, from, to: spotOf(zone, piece), face: html`<span class="face">${drawFace(piece)}</span>` } : [];
    });
  // What was played comes before what is drawn in its place.
  return flights.sort((one, other) => Number(other.isPlayed) - Number(one.isPlayed));
}

/** Its zone may have gone with it. @param {readonly Zone[]} now @param {Placed} origin */
const spotNow = (now, { zone }) =>
  now.some((each) => spotOf(each) === spotOf(zone)) ? spotOf(zone) : zone.seat === null ? "centre" : `seat-${zone.seat}`;
