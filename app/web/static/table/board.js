// The seats round the table, each with its zones, and the zones in the middle.
import { trophy } from "../core/drawings.js";
import { drawWho } from "../core/names.js";
import { classes, html, nothing } from "../core/page.js";
import { t } from "../words/index.js";
import { drawMoves } from "./moves.js";
import { inSight } from "./picking.js";
import { drawZone, roundFrom } from "./zones.js";

/** @import {Picking, Zone} from "./picking.js" */

/** @param {View} view @param {Zone} zone */
const isMyHand = (view, { seat, shape }) => shape === "hand" && seat !== null && seat === view.you;

/** Play goes round clockwise. @param {Picking} picking @param {readonly Zone[]} zones */
export function drawRoundTable(picking, zones) {
  const { view } = picking.scene;
  const [nearest, ...others] = [...view.seats].sort((one, other) => roundFrom(view, one.seat) - roundFrom(view, other.seat));
  const needRoom = zones.some((zone) => others.some(({ seat }) => seat === zone.seat) && inSight(zone).length > 1);
  const abreast = needRoom ? 0 : Math.floor((others.length + 1) / 3);
  const inTheMiddle = zones.filter(({ seat }) => seat === null || !view.seats[seat]);
  const tricks = inTheMiddle.filter(({ shape }) => shape === "trick");
  const [centre, aside] = tricks.length ? [tricks, inTheMiddle.filter((zone) => !tricks.includes(zone))] : [inTheMiddle, []];
  const drawZones = (/** @type {readonly Zone[]} */ some) => some.map((zone) => drawZone(picking, zone));
  /** @param {Seat} seated */
  function drawPlace(seated) {
    const own = zones.filter((zone) => zone.seat === seated.seat && !isMyHand(view, zone));
    const score = String(view.result?.scores?.[seated.seat]);
    const saysItsScore = own.some(({ label }) => label?.match(/-?\d+/g)?.includes(score));
    return drawSeat(picking.scene, seated, drawZones(own), saysItsScore);
  }
  return html`<div class="oval" role="group" aria-label=${t.table.table}>
    <div class="flank left">${others.slice(0, abreast).map(drawPlace)}</div>
    <div class="across">${others.slice(abreast, others.length - abreast).map(drawPlace)}</div>
    <div class="flank right">${others.slice(others.length - abreast).map(drawPlace)}</div>
    <div class="centre" data-spot="centre">${drawZones(centre)}</div>
    <div class="near">${nearest && drawPlace(nearest)} ${drawZones(aside)}</div>
  </div>`;
}

/** @param {Scene} scene @param {Seat} seated @param {Drawing} [holdings] @param {boolean} [saysItsScore] */
export function drawSeat({ view, isAway }, { seat, team, left_by }, holdings, saysItsScore) {
  const won = view.result?.winners?.includes(seat);
  const look = { plate: true, own: seat === view.you, allied: team !== null && team === view.seats[view.you ?? -1]?.team, awaited: view.awaiting.includes(seat), won, out: left_by };
  const notes = [team !== null && t.table.team(team + 1), left_by && t.outBy[left_by]].filter(Boolean);
  const score = saysItsScore ? undefined : view.result?.scores?.[seat];
  return html`<div class=${classes(look)} data-spot="seat-${seat}">
    <div class="nameplate">
      ${drawWho(view, seat, isAway(seat))} ${notes.length ? html`<small>${notes.join(" · ")}</small>` : nothing}
    </div>
    ${holdings} ${won || score !== undefined ? html`<b class="final">${won ? trophy : nothing} ${score ?? nothing}</b>` : nothing}
  </div>`;
}

/** The hand comes first for a keyboard, and is shown last for a thumb. @param {Picking} picking @param {readonly Zone[]} zones */
export const drawHeld = (picking, zones) =>
  html`<div class="at-hand">
    <div class="in-hand">
      ${zones.filter((zone) => isMyHand(picking.scene.view, zone)).map((zone) => drawZone(picking, zone, true))}
    </div>
    ${picking.scene.inRetrospect ? nothing : html`<div class="doing">${drawMoves(picking)}</div>`}
  </div>`;
