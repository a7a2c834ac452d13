// The two sides of the duel, and the piles that they share.
import { openSheet, sheet, toggle } from "../core/controls.js";
import { classes, html, nothing } from "../core/page.js";
import { t } from "../words/index.js";
import { drawDice } from "./dice.js";
import { settledDuel, tableIn } from "./duel.js";

/** @import {Cards} from "./cards.js" */

/** @param {Cards} cards @param {Scene} scene */
export function drawBoard(cards, scene) {
  const { view } = scene;
  const duel = scene.inRetrospect ? settledDuel(scene) : null;
  const table = duel?.table ?? tableIn(view);
  const winner = duel ? duel.settled.winner : (view.result?.winner ?? null);

  /** @param {Schema["CazadorSeat"]} side @param {number} seat */
  function drawSide({ fighter, dice, pile, defeats, cards: held }, seat) {
    const name = view.seats[seat]?.name;
    const attacks = table.attacker === seat;
    const [won, lost] = [winner === seat, winner === 1 - seat];
    const awaited = !duel && view.awaiting.includes(seat);
    const role = attacks ? t.cazador.attacks : t.cazador.defends;
    const stamp = won ? t.cazador.won : t.cazador.lost;
    const look = { side: true, own: seat === view.you, awaited, won, lost };
    return html`<div class=${classes(look)} role="group" aria-label=${name}>
      <p class="who"><span class="token seat-${seat}"></span><bdi title=${name}>${name}</bdi></p>
      <div class="corner">
        ${fighter
          ? cards.character(fighter, attacks ? table.stat : cards.answerTo(table.stat))
          : html`<div class="card character ${pile ? "back cazador" : "gap"}"></div>`}
        ${fighter ? html`<p class=${classes({ role: true, attacks })}>${role}</p>` : nothing}
        ${won || lost ? html`<p class="stamp">${stamp}</p>` : nothing}
      </div>
      ${drawDice(dice)}
      <dl class="counts">
        <div><dt>${t.cazador.pile}</dt><dd>${pile}</dd></div>
        <div><dt>${t.cazador.defeats}</dt><dd>${defeats}</dd></div>
        <div><dt>${t.cazador.inHand}</dt><dd>${held}</dd></div>
      </dl>
    </div>`;
  }

  return html`<div class="duel">${table.seats.map(drawSide)}</div>
    <div class="piles">
      ${drawFaceUp(cards, "defeated", t.cazador.defeated, table.defeated)}
      <span class="pile">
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
