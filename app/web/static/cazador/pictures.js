import { framed } from "../core/drawings.js";
import { PORTRAITS } from "./portraits.js";
import { THINGS } from "./things.js";

const ROMPEPELOTAS = {
  choripan: THINGS.choripan,
  baldazo: THINGS.bucket,
  corte_de_luz: THINGS.candle,
  caldo_de_la_abuela: THINGS.broth,
  baldosa_floja: THINGS.tile,
  cinta_roja: THINGS.ribbon,
  ultima_ronda: THINGS.mug,
  patrullero: THINGS.patrolCar,
};

/** @param {string} kind @param {Record<string, Drawing>} byCard @returns {[string, Drawing][]} */
const allFramed = (kind, byCard) =>
  Object.entries(byCard).map(([id, shapes]) => [id, framed(kind, shapes)]);

/** The pictures of the built-in deck, by card. */
export const PICTURES = new Map([
  ...allFramed("portrait", PORTRAITS),
  ...allFramed("still-life", ROMPEPELOTAS),
]);
