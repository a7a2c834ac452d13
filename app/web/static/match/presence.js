import * as api from "../core/api.js";
import { every } from "../core/persistence.js";
import { isOver } from "./headline.js";

const EVERY_MS = 4_000;

/** Keeps asking who is there, and gives whether a seat is away. @param {Sitting} sitting */
export function watchPresence(sitting) {
  // By player, since a lobby renumbers its seats.
  /** @type {Set<string | null | undefined>} */
  let away = new Set();

  every(EVERY_MS, async () => {
    const { view, player } = sitting;
    const others = view.seats.filter(({ bot, player_id }) => !bot && player_id !== player?.id);
    if (isOver(view) || !others.length) return;
    const { seats } = await api.presence(view.id);
    if (sitting.view.seats.length !== view.seats.length) return;
    const absent = others.filter(({ seat }) => seats[seat]?.present === false);
    away = new Set(absent.map(({ player_id }) => player_id));
  });

  return (/** @type {number} */ seat) =>
    !isOver(sitting.view) && away.has(sitting.view.seats[seat]?.player_id);
}
