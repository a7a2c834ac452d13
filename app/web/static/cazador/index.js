import * as api from "../core/api.js";
import { t } from "../words/index.js";
import { drawBoard } from "./board.js";
import { Cards } from "./cards.js";
import { deckField, readDeck } from "./deck-file.js";
import { settledDuel, tableIn } from "./duel.js";
import { Hand } from "./hand.js";
import { drawRules } from "./rules.js";

/** @param {Schema["CazadorCatalog"]} catalog @returns {GameFace} */
export function cazador(catalog) {
  const builtIn = new Cards(catalog, catalog.deck);
  const onTheLid = catalog.deck.characters.filter((_, index) => index % 6 === 0);
  return {
    pitch: () => t.cazador.pitch,
    lid: () => onTheLid.map(({ id }) => builtIn.small(id)),
    rules: () => drawRules(builtIn),
    optionFields: () => deckField(catalog),
    readOptions: async (fields) => ({ deck: await readDeck(fields) }),
    lingersOn: (moment) => settledDuel(moment) !== null,
    mayInterrupt: (view, seat) => (tableIn(view).seats[seat]?.cards ?? 0) > 0,
    async layTable({ id }) {
      const cards = new Cards(catalog, await deckOf(id));
      const hand = new Hand(cards);
      return {
        rules: () => drawRules(cards),
        board: (scene) => drawBoard(cards, scene),
        hand: (scene) => hand.draw(scene),
        outcome: (moment) => outcome(cards, moment),
      };
    },
  };
}

/** A match is played with the deck in its first entry. @param {string} id */
async function deckOf(id) {
  const opening = await api.entry(id, 1);
  const created = opening?.events.find((event) => event.type === "match_created");
  return /** @type {{deck: Schema["CazadorDeck"]}} */ (created?.options ?? {}).deck;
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
