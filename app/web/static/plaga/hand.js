// The hand, with what can be done next in words and buttons.
import { button, toggle } from "../core/controls.js";
import { classes, html, nothing } from "../core/page.js";
import { t } from "../words/index.js";
import { leadToTargets } from "./choice.js";

/** @import {Cards} from "./cards.js" */
/** @import {Choice} from "./choice.js" */

/** @param {Cards} cards @param {Choice} choice */
export function drawHand(cards, choice) {
  const { hand } = choice.table;
  if (!hand) return nothing;
  const myTurn = choice.scene.view.legal_moves.length > 0;

  /** @param {string} id @param {number} place */
  function drawCard(id, place) {
    const order = choice.picked.indexOf(place) + 1;
    const idle = myTurn && !choice.composting && !choice.playsOf(id).length;
    /** @param {MouseEvent} tap */
    function onTap(tap) {
      choice.pick(place);
      if (choice.card) leadToTargets(tap);
    }
    return toggle(
      html`${cards.face(id)} ${idle ? html`<span class="spoken">${t.plaga.unplayable}</span>` : nothing}
      ${choice.composting && order ? html`<span class="order">${order}</span>` : nothing}`,
      onTap,
      {
        kind: `${cards.look(id)} ${classes({ idle })}`,
        pressed: order > 0,
        focus: place === 0,
      },
    );
  }

  return html`<p class="guide" aria-live="polite">${guidance(cards, choice, myTurn)}</p>
    <div class="holding">
      <div class="hand" role="group" aria-label=${t.yourHand} data-spot="hand-${choice.scene.view.you}">
        ${hand.map(drawCard)}
      </div>
      ${choice.scene.inRetrospect ? nothing : html`<div class="stack">${drawButtons(choice)}</div>`}
    </div>`;
}

/** @param {Cards} cards @param {Choice} choice @param {boolean} myTurn */
function guidance(cards, choice, myTurn) {
  const { card, reading } = choice;
  const plot = reading && choice.table.seats[reading.seat]?.garden.find(({ crop }) => crop === reading.crop);
  if (plot) return html`<b>${cards.describe(plot)}.</b> ${t.plaga.stateHelp[plot.state]}`;
  if (choice.composting) return t.plaga.chooseToCompost;
  if (card) return html`<b>${myTurn ? nextStep(cards, card, choice) : ""}</b> ${cards.help(card)}`;
  if (!myTurn) return choice.scene.inRetrospect ? "" : t.tapToRead;
  return choice.table.extra_play ? t.plaga.playAnother : t.plaga.playOrCompost;
}

/** @param {Cards} cards @param {string} card @param {Choice} choice */
function nextStep(cards, card, { plays: [play], aim, untargeted }) {
  if (!play) return cards.whyIdle(card);
  if (untargeted) return "";
  if (play.own_crop && !aim.own_crop) return t.plaga.tapOwnCrop;
  return play.rival_crop ? t.plaga.tapRivalCrop : t.plaga.tapGarden;
}

/** @param {Choice} choice */
function drawButtons(choice) {
  const primary = "button primary";
  if (choice.composting) {
    const text = t.plaga.compostThese(choice.picked.length);
    return [
      button(text, () => choice.compost(), { kind: primary, off: !choice.mayCompost }),
      toggle(t.cancel, () => choice.clear()),
    ];
  }
  const play = choice.untargeted;
  return [
    play ? button(t.play, () => choice.make(play), { kind: primary }) : nothing,
    toggle(t.plaga.toCompost, () => (choice.composting = true), { off: !choice.composts.length }),
  ];
}
