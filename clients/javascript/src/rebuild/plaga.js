// What each event of PLAGA does to the table.
import { own, pick, remove } from "./fields.js";

/** @import {Fields} from "./fields.js" */

// The order of `catalog.cards`, in which hands and gardens are shown.
const CARDS = `
  tomate berenjena mazorca brocoli mutante oruga escarabajo cuervo caracol langosta remedio_tomate
  remedio_berenjena remedio_mazorca remedio_brocoli remedio_abuela urraca rebrote cambio_de_cesta
  abono_turbo chaparron mariquitas trueque cambio_de_huerto vendaval carretilla tirachinas
`.split(/\s+/);

/** @param {string} one @param {string} other */
const inOrder = (one, other) => CARDS.indexOf(one) - CARDS.indexOf(other);

/** @param {Fields} seat @param {string} crop */
function lift(seat, crop) {
  seat.garden = seat.garden.filter((/** @type {Fields} */ plot) => plot.crop !== crop);
}

/** @param {Fields} seat @param {Fields} plot */
function put(seat, plot) {
  lift(seat, plot.crop);
  seat.garden = [...seat.garden, plot].sort((one, other) => inOrder(one.crop, other.crop));
}

/** @param {Fields} view @param {Fields} event */
export function foldPlaga(view, event) {
  const kind = event.type.replace("plaga.", "");
  if (kind === "table_laid") {
    const seats = Array.from({ length: event.seats }, () => ({ cards: 0, garden: [] }));
    const hand = view.you === null ? null : [];
    view.table = { game: "plaga", turn: null, extra_play: false, compost: [], hand, seats };
  }
  const { table } = view;
  const [seat, rival] = [table.seats[event.seat], table.seats[event.rival]];
  const yours = view.you !== null && event.seat === view.you;

  // These fields mean the same in every event that has them.
  Object.assign(table, pick(event, "deck"));
  table.compost.push(...(event.composted ?? []));
  if ("held" in event) seat.cards = event.held;
  if ("plot" in event) put(seat, event.plot);

  switch (kind) {
    case "turn_started":
    case "play_stopped":
      Object.assign(table, { turn: event.seat ?? null, extra_play: false });
      break;
    case "extra_play_granted":
      table.extra_play = true;
      break;
    case "compost_reshuffled":
      table.compost = [];
      break;
    case "cards_drawn":
      if (yours) table.hand = [...table.hand, ...own(event.cards)].sort(inOrder);
      break;
    case "card_played":
      if (yours) remove(table.hand, event.card);
      break;
    case "cards_composted":
      if (yours) for (const card of event.composted) remove(table.hand, card);
      break;
    case "hand_blown_away":
    case "garden_abandoned":
      seat.cards = 0;
      if (yours) table.hand = [];
      if (kind === "garden_abandoned") seat.garden = [];
      break;
    case "hands_exchanged":
      rival.cards = event.rival_held;
      if (yours) table.hand = own(event.taken);
      if (event.rival === view.you) table.hand = own(event.given);
      break;
    case "crop_uprooted":
      lift(seat, event.crop);
      if (event.replanted) put(table.seats[event.attacker], event.replanted);
      break;
    case "crop_regrown":
      table.compost.splice(event.index, 1);
      break;
    case "crop_carted":
      lift(rival, event.plot.crop);
      break;
    case "crops_exchanged":
      lift(seat, event.given.crop);
      lift(rival, event.taken.crop);
      put(seat, event.taken);
      put(rival, event.given);
      break;
    case "gardens_exchanged":
      [seat.garden, rival.garden] = [rival.garden, seat.garden];
      break;
    case "remedies_washed_away":
      for (const washed of event.plots) put(table.seats[washed.seat], washed.plot);
      break;
    case "pests_eaten":
      for (const plot of event.plots) put(seat, plot);
  }
}
