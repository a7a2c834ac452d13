import { html } from "../core/page.js";
import { t } from "../words/index.js";
import { drawBoard, drawWarnings } from "./board.js";
import { Cards } from "./cards.js";
import { Choice } from "./choice.js";
import { flightsIn } from "./flights.js";
import { drawHand } from "./hand.js";
import { drawRules } from "./rules.js";

const ON_THE_LID = ["oruga", "berenjena", "tomate", "remedio_abuela", "carretilla"];

/** @param {Schema["PlagaCatalog"]} catalog @returns {GameFace} */
export function plaga(catalog) {
  const cards = new Cards(catalog);
  const rules = () => drawRules(cards);
  return {
    look: "plaga",
    timeoutMove: () => t.plaga.timeoutMove,
    pitch: () => t.plaga.pitch,
    lid: () => ON_THE_LID.map((id) => html`<span class=${cards.look(id)}>${cards.face(id)}</span>`),
    rules,
    async layTable() {
      const choice = new Choice();
      return {
        rules,
        board: (scene) => drawBoard(cards, choice.in(scene)),
        warnings: (scene) => drawWarnings(cards, choice.in(scene)),
        flights: ({ entry }) => flightsIn(cards, entry),
        hand: (scene) => drawHand(cards, choice.in(scene)),
      };
    },
  };
}
