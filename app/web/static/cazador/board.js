// The two sides of the duel, and the piles that they share.
import { openSheet, sheet, toggle } from "../core/controls.js";
import { drawWho, nameAt } from "../core/names.js";
import { classes, html, nothing } from "../core/page.js";
import { spotsOf } from "../match/recent.js";
import { t } from "../words/index.js";
import { drawDice } from "./dice.js";
import { settledDuel, tableIn } from "./duel.js";
import { flightsIn } from "./flights.js";

/** @import {Cards} from "./cards.js" */

/** @param {Cards} cards @param {Scene} scene */
export function drawBoard(cards, scene) {
  const { view } = scene;
  const duel = scene.inRetrospect ? settledDuel(scene) : null;
  const table = duel?.table ?? tableIn(view);
  const winner = duel ? duel.settled.winner : (view.result?.winner ?? null);
  const changed = spotsOf(scene.recent.flatMap((entry) => flightsIn(cards, entry)));
  /** @param {string} spot @param {string} title @param {number} count */
  const drawCount = (spot, title, count) =>
    html`<div class=${classes({ changed: changed.has(spot) })} data-spot=${spot}>
      <dt>${title}</dt>
      <dd>${count}</dd>
    </div>`;

  /** @param {Schema["CazadorSeat"]} side @param {number} seat */
  function drawSide({ fighter, dice, pile, defeats, cards: held }, seat) {
    const name = nameAt(view, seat);
    const attacks = table.attacker === seat;
    const [won, lost] = [winner === seat, winner === 1 - seat];
    const awaited = !duel && view.awaiting.includes(seat);
    const role = attacks ? t.cazador.attacks : t.cazador.defends;
    const stamp = won ? t.cazador.won : t.cazador.lost;
    const look = { side: true, own: seat === view.you, awaited, won, lost };
    return html`<div class=${classes(look)} role="group" aria-label=${name}>
      ${drawWho(view, seat, scene.isAway(seat))}
      <div class=${classes({ corner: true, changed: !duel && changed.has(`fighter-${seat}`) })} data-spot="fighter-${seat}">
        ${fighter
          ? cards.character(fighter, attacks ? table.stat : cards.answerTo(table.stat))
          : html`<div class="card character ${pile ? "back cazador" : "gap"}"></div>`}
        ${fighter ? html`<p class=${classes({ role: true, attacks })}>${role}</p>` : nothing}
        ${won || lost ? html`<p class="stamp">${stamp}</p>` : nothing}
      </div>
      ${drawDice(dice)}
      <dl class="counts">
        ${drawCount(`pile-${seat}`, t.cazador.pile, pile)}
        ${drawCount(`defeats-${seat}`, t.cazador.defeats, defeats)}
        ${drawCount(`hand-${seat}`, t.cazador.inHand, held)}
      </dl>
    </div>`;
  }

  return html`<div class="duel">${table.seats.map(drawSide)}</div>
    <div class="piles">
      ${drawFaceUp(cards, "defeated", t.cazador.defeated, table.defeated)}
      <span class="pile" data-spot="deck">
        <span class="card back cazador"></span>${t.deck} <b>${table.rompepelotas_deck}</b>
      </span>
      ${drawFaceUp(cards, "discards", t.cazador.discards, table.discards)}
    </div>`;
}

/** @param {Cards} cards @param {string} id @param {string} title @param {string[]} pile */
function drawFaceUp(cards, id, title, pile) {
  const top = pile.at(-1);
  const face = top ? cards.small(top) : html`<span class="card gap"></span>`;
  const fromTheTop = [...pile].reverse();
  return html`${toggle(html`${face}${title} <b>${pile.length}</b>`, () => openSheet(id), {
    kind: "pile",
    spot: id,
  })}
  ${sheet(
    id,
    title,
    html`<p>${top ? t.topFirst : t.emptyPile}</p>
      <ol class="spread">
        ${fromTheTop.map((card) => html`<li>${cards.small(card)}</li>`)}
      </ol>`,
  )}`;
}
