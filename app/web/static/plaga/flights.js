// Where the cards of an entry came from, and where they went.
import { html } from "../core/page.js";

/** @param {number} seat @param {string} crop */
export const bedSpot = (seat, crop) => `bed-${seat}-${crop}`;

/** @param {import("./cards.js").Cards} cards @param {Entry | null} entry @returns {Flight[]} */
export function flightsIn(cards, entry) {
  const back = html`<span class="card back plaga"></span>`;
  /** @param {string} id */
  const face = (id) => html`<span class=${cards.look(id)}>${cards.face(id)}</span>`;
  /** @param {string} from @param {string} to @param {readonly (string | null)[]} ids */
  const send = (from, to, ids) => ids.map((id) => ({ from, to, face: id ? face(id) : back }));
  /** @param {number} seat */
  const hand = (seat) => `hand-${seat}`;
  /** @param {number} from @param {number} to @param {string} crop */
  const replant = (from, to, crop) => send(bedSpot(from, crop), bedSpot(to, crop), [crop]);
  // The card in play, and where it is: the next event says where it lands.
  let [played, source] = [/** @type {string | null} */ (null), ""];
  /** @param {number} seat @param {string} crop */
  const land = (seat, crop) => send(source, bedSpot(seat, crop), [played]);

  return (entry?.events ?? []).flatMap((event) => {
    switch (event.type) {
      case "plaga.cards_drawn":
        return send("deck", hand(event.seat), Array(event.count).fill(null));
      case "plaga.compost_reshuffled":
        return send("compost", "deck", [null]);
      case "plaga.card_played":
        [played, source] = [event.card, hand(event.seat)];
        return send(source, "compost", event.composted);
      case "plaga.cards_composted":
      case "plaga.hand_blown_away":
        return send(hand(event.seat), "compost", event.composted);
      case "plaga.garden_abandoned":
        return send(`garden-${event.seat}`, "compost", event.composted);
      case "plaga.remedy_stolen":
      case "plaga.pest_flung":
        source = bedSpot(event.seat, event.plot.crop);
        return [];
      case "plaga.crop_planted":
      case "plaga.crop_infested":
      case "plaga.crop_protected":
      case "plaga.greenhouse_built":
        return land(event.seat, event.plot.crop);
      case "plaga.pest_repelled":
      case "plaga.crop_cured":
        return [
          ...land(event.seat, event.plot.crop),
          ...send(bedSpot(event.seat, event.plot.crop), "compost", event.composted),
        ];
      case "plaga.crop_uprooted":
        return [
          ...land(event.seat, event.crop),
          ...(event.replanted ? replant(event.seat, event.attacker, event.crop) : []),
          ...send(bedSpot(event.seat, event.crop), "compost", event.composted),
        ];
      case "plaga.crop_regrown":
        return send("compost", bedSpot(event.seat, event.plot.crop), [event.plot.crop]);
      case "plaga.hands_exchanged":
        return [
          ...send(hand(event.seat), hand(event.rival), [null]),
          ...send(hand(event.rival), hand(event.seat), [null]),
        ];
      case "plaga.remedies_washed_away":
        return event.plots.flatMap(({ seat, plot }) =>
          send(bedSpot(seat, plot.crop), "compost", [played]),
        );
      case "plaga.pests_eaten":
        return event.plots.flatMap(({ crop }) => send(bedSpot(event.seat, crop), "compost", [played]));
      case "plaga.crops_exchanged":
        return [
          ...replant(event.seat, event.rival, event.given.crop),
          ...replant(event.rival, event.seat, event.taken.crop),
        ];
      case "plaga.gardens_exchanged":
        return [
          ...send(`garden-${event.seat}`, `garden-${event.rival}`, [played]),
          ...send(`garden-${event.rival}`, `garden-${event.seat}`, [played]),
        ];
      case "plaga.crop_carted":
        return replant(event.rival, event.seat, event.plot.crop);
      default:
        return [];
    }
  });
}
