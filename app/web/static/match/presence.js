import { every } from "../core/persistence.js";
import { as } from "../core/server.js";
import { onNews } from "../me/news.js";
import { isOver } from "./headline.js";

// No stream tells of someone who goes, or who comes back and makes no move.
const LOOK_AGAIN_MS = 4_000;

/** Keeps up with who is there, and gives whether a seat is away. @param {Sitting} sitting */
export function watchPresence(sitting) {
  // By player, since a lobby renumbers its seats.
  /** @type {Set<string | null | undefined>} */
  let away = new Set();
  /** The player's stream may be ahead of what is on screen. @type {Summary | View} */
  let heard = sitting.view;
  const latest = () => (heard.version > sitting.view.version ? heard : sitting.view);

  const look = every(LOOK_AGAIN_MS, async () => {
    const match = latest();
    const others = match.seats.filter(({ bot, player_id }) => !bot && player_id !== sitting.player?.id);
    if (isOver(match) || !others.length) return;
    const { seats } = await as(null).request("GET", "/v1/matches/{id}/presence", { id: match.id });
    if (seats.length !== match.seats.length) return;
    const absent = others.filter(({ seat }) => seats[seat]?.present === false);
    away = new Set(absent.map(({ player_id }) => player_id));
  });
  look();
  onNews((matches) => {
    const news = matches.find(({ id, version }) => id === heard.id && version > heard.version);
    if (!news) return;
    heard = news;
    look();
  });

  return (/** @type {number} */ seat) =>
    !isOver(sitting.view) && away.has(sitting.view.seats[seat]?.player_id);
}
