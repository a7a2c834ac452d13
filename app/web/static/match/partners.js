// A room's teams, and its host's choice of partner.
import { choice } from "../core/controls.js";
import { nameAt } from "../core/names.js";
import { html, nothing, redraw } from "../core/page.js";
import { t } from "../words/index.js";

/** By what outlasts a change of seats. @param {Seat} seated */
const whoIs = ({ player_id, name }) => `${player_id} ${name}`;

/** For each room, whom this browser wants for a partner if it is the host. @type {Map<string, string>} */
const wanted = new Map();

/** @param {string} rematch @param {View} before @param {Player} player */
export function keepPartnerFor(rematch, { seats }, player) {
  const mine = seats.find(({ player_id }) => player_id === player.id);
  const partner = seats.find((each) => each !== mine && each.team !== null && each.team === mine?.team);
  if (partner) wanted.set(rematch, whoIs(partner));
}

/** Each seat's team as things stand, the host's team-mates, and the seat that the host would bring in. @param {Sitting} sitting */
export function pairingIn({ game, view, mySeats }) {
  const { host, seats } = view;
  // An invitation has none yet: its seats are numbered afresh at its start.
  const teams = (host !== null && game.teams[game.seat_counts.findIndex((count) => count >= seats.length)]) || [];
  const mates = [...teams.keys()].filter((seat) => host !== null && seat !== host && teams[seat] === teams[host]);
  const mayChoose = mates.length > 0 && mySeats.includes(host ?? -1);
  const partner = seats.find((seated) => mayChoose && !mates.includes(seated.seat) && whoIs(seated) === wanted.get(view.id))?.seat;
  return { teams, mates, partner };
}

/** The team that a seat will have. @param {Sitting} sitting @param {number} seat */
export function teamOf(sitting, seat) {
  const { teams, mates: [mate], partner } = pairingIn(sitting);
  const swapped = [mate, partner];
  const place = partner !== undefined && swapped.includes(seat) ? swapped.find((each) => each !== seat) : seat;
  return teams[place ?? seat];
}

/** For the host, once the table is full. @param {Sitting} sitting */
export function drawPartners(sitting) {
  const [{ view }, { teams, mates, partner }] = [sitting, pairingIn(sitting)];
  const others = view.seats.filter(({ seat }) => seat !== view.host);
  if (view.seats.length !== teams.length || !mates.length || mates.length === others.length) return nothing;
  /** @param {{target: HTMLSelectElement}} event */
  function note({ target }) {
    wanted.set(view.id, target.value);
    redraw();
  }
  const chosen = view.seats[partner ?? mates[0] ?? 0];
  return html`<div @change=${note}>
    ${choice(t.table.yourPartner, "partner", others.map((seated) => [whoIs(seated), nameAt(view, seated.seat)]), chosen && whoIs(chosen))}
  </div>`;
}
