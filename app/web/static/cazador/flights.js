// Where the cards of an entry came from, and where they went.
import { html } from "../core/page.js";

/** @param {import("./cards.js").Cards} cards @param {Entry | null} entry @returns {Flight[]} */
export function flightsIn(cards, entry) {
  const back = html`<span class="card back cazador"></span>`;
  /** @param {string} from @param {string} to @param {string | null} id */
  const send = (from, to, id) => ({ from, to, face: id ? cards.small(id) : back });
  const events = entry?.events ?? [];
  // A settled duel stays on screen, and the next one's fighters are not yet to be seen.
  const settles = events.some(({ type }) => type === "cazador.duel_settled");
  let used = /** @type {{seat: number, card: string} | null} */ (null);

  return events.flatMap((event) => {
    switch (event.type) {
      case "cazador.duel_started":
        return settles ? [] : event.fighters.map(({ id }, seat) => send(`pile-${seat}`, `fighter-${seat}`, id));
      case "cazador.rompepelotas_used":
        used = event;
        return [send(`hand-${event.seat}`, "discards", event.card)];
      case "cazador.fighter_boosted":
      case "cazador.fighter_weakened":
        return used ? [send(`hand-${used.seat}`, `fighter-${event.seat}`, used.card)] : [];
      case "cazador.character_rescued":
        return [send("defeated", `pile-${event.seat}`, event.character)];
      case "cazador.fighter_substituted":
        return [
          send(`fighter-${event.seat}`, `pile-${event.seat}`, event.withdrawn),
          send(`pile-${event.seat}`, `fighter-${event.seat}`, event.fighter.id),
        ];
      case "cazador.duel_settled":
        return event.characters.map((id, seat) =>
          send(`fighter-${seat}`, id === event.defeated ? "defeated" : `pile-${seat}`, id),
        );
      case "cazador.rompepelotas_drawn":
        return [send("deck", `hand-${event.seat}`, null)];
      default:
        return [];
    }
  });
}
