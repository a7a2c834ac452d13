// What each event of CAZADOR does to the table.
import { own, pick, remove } from "./fields.js";

/** @import {Fields} from "./fields.js" */

const NO_DUEL = { attacker: null, phase: null, stat: null };

/** @param {Fields} view @param {Fields} event */
export function foldCazador(view, event) {
  const kind = event.type.replace("cazador.", "");
  if (kind === "characters_dealt") {
    const empty = (/** @type {number} */ pile) => ({ pile, cards: 0, defeats: 0, dice: [], fighter: null });
    const piles = { defeated: [], discards: [], rompepelotas_deck: 0, hand: view.you === null ? null : [] };
    view.table = { game: "cazador", ...NO_DUEL, ...piles, seats: event.piles.map(empty) };
  }
  const { table } = view;
  /** @type {Fields[]} */
  const seats = table.seats;
  const yours = view.you !== null && event.seat === view.you;

  // These fields mean the same in every event that has them.
  Object.assign(table, pick(event, "attacker", "phase", "rompepelotas_deck"));
  if ("seat" in event) Object.assign(table.seats[event.seat], pick(event, "pile", "cards", "dice", "fighter"));

  switch (kind) {
    case "rompepelotas_shuffled":
      table.discards = [];
      break;
    case "duel_started":
      seats.forEach((each, seat) => Object.assign(each, { fighter: event.fighters[seat], pile: event.piles[seat] }));
      break;
    case "attack_chosen":
      table.stat = event.stat;
      break;
    case "rompepelotas_drawn":
      if (yours) table.hand = own(event.hand);
      break;
    case "rompepelotas_used":
      table.discards.push(event.card);
      if (yours) remove(table.hand, event.card);
      break;
    case "character_rescued":
      remove(table.defeated, event.character);
      break;
    case "duel_settled":
      Object.assign(table, NO_DUEL);
      if (event.defeated) table.defeated.push(event.defeated);
      seats.forEach((each, seat) =>
        Object.assign(each, { pile: event.piles[seat], defeats: event.defeats[seat], dice: [], fighter: null }),
      );
  }
}
