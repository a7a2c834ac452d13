import { optionsOf } from "../match/log.js";
import { t } from "../words/index.js";
import { drawBoard } from "./board.js";
import { Cards } from "./cards.js";
import { deckFields, withDeck } from "./deck-file.js";
import { sentencesAhead, settledDuel, tableIn } from "./duel.js";
import { flightsIn } from "./flights.js";
import { Hand } from "./hand.js";
import { drawRules } from "./rules.js";

/** @param {Schema["CazadorCatalog"]} catalog @returns {GameFace} */
export function cazador(catalog) {
  const builtIn = new Cards(catalog, catalog.deck);
  const onTheLid = catalog.deck.characters.filter((_, index) => index % 6 === 0);
  return {
    look: "cazador",
    pitch: () => t.cazador.pitch,
    lid: () => onTheLid.map(({ id }) => builtIn.small(id)),
    rules: () => drawRules(builtIn),
    optionFields: () => deckFields(catalog),
    withOptions: withDeck,
    lingersOn: (moment) => settledDuel(moment) !== null,
    mayInterrupt: (view, seat) => (tableIn(view).seats[seat]?.cards ?? 0) > 0,
    async layTable({ id }) {
      const { deck, expansions } = /** @type {Schema["Options"] & {deck: Schema["CazadorDeck"]}} */ (await optionsOf(id));
      const cards = new Cards(catalog, deck);
      const hand = new Hand(cards);
      return {
        rules: () => drawRules(cards, expansions ?? []),
        board: (scene) => drawBoard(cards, scene),
        hand: (scene) => hand.draw(scene),
        flights: ({ entry }) => flightsIn(cards, entry),
        outcome: (moment) => outcome(cards, moment),
        sentencesAhead,
      };
    },
  };
}

/** @param {Cards} cards @param {Moment} moment */
function outcome(cards, moment) {
  const settled = settledDuel(moment)?.settled;
  if (!settled) return "";
  if (settled.winner === null) return settled.powers ? t.cazador.tie : t.cazador.truce;
  const [winner, loser] = [settled.winner, 1 - settled.winner].map((seat) => ({
    name: cards.name(settled.characters[seat] ?? ""),
    power: settled.powers?.[seat] ?? 0,
  }));
  return winner && loser ? t.cazador.beats(winner, loser) : "";
}
