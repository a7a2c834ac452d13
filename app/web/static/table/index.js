// The table of any game that has none of its own here, made from the `words` of its views: its
// cards if it lays them out, or else its lines.
import { html } from "../core/page.js";
import { t, translated } from "../words/index.js";
import { drawHeld, drawRoundTable } from "./board.js";
import { flightsBetweenZones } from "./flights.js";
import { flightsBetweenLines } from "./lines.js";
import { drawMoves } from "./moves.js";
import { Picking } from "./picking.js";
import { drawPlainTable, memory } from "./plain.js";

/** @param {GameInfo} game @returns {GameFace} */
export function anyGame(game) {
  const description = () => (game.description ? translated(game.description) : "");
  const rules = () =>
    html`${[...description().split(/\n\s*\n/), t.table.howToPlay].map((text) => html`<p>${text}</p>`)}`;
  const back = html`<span class="card back plain"></span>`;
  return {
    look: "plain",
    pitch: () => description().split(/(?<=[.!?])\s/)[0] || t.table.pitch,
    lid: () => [back, back, html`<span class="card letter">${[...game.name][0]}</span>`, back, back],
    rules,
    async layTable() {
      const [linesBefore, picking] = [memory(), new Picking()];
      return {
        rules,
        board(scene) {
          const zones = scene.view.words?.layout;
          return zones ? drawRoundTable(picking.in(scene), zones) : drawPlainTable(scene, linesBefore(scene));
        },
        hand(scene) {
          const zones = scene.view.words?.layout;
          return zones ? drawHeld(picking.in(scene), zones) : drawMoves(picking.in(scene));
        },
        flights: (moment) => (moment.view.words?.layout ? flightsBetweenZones(moment) : flightsBetweenLines(moment)),
      };
    },
  };
}
