// The gardens, the deck and the compost.
import { openSheet, sheet, toggle } from "../core/controls.js";
import { alarm, trophy } from "../core/drawings.js";
import { classes, html, nothing } from "../core/page.js";
import { t } from "../words/index.js";
import { leadToTargets } from "./choice.js";
import { drawing } from "./drawings.js";

/** @import {Cards} from "./cards.js" */
/** @import {Aim, Choice} from "./choice.js" */

/** @param {Cards} cards @param {Choice} choice */
export function drawBoard(cards, choice) {
  const { seats, you } = choice.scene.view;
  const rivals = you === null ? seats : [...seats.slice(you + 1), ...seats.slice(0, you)];
  const mine = you === null ? undefined : seats[you];
  return html`<div class=${classes({ gardens: true, crowded: seats.length > 3 })}>
    <div class="rivals">${rivals.map((seat) => drawGarden(cards, choice, seat))}</div>
    ${mine ? drawGarden(cards, choice, mine) : nothing} ${drawPiles(cards, choice.table)}
  </div>`;
}

/** Says who wins unless something is done about it. @param {Cards} cards @param {Choice} choice */
export function drawWarnings(cards, choice) {
  const { seats, you } = choice.scene.view;
  return seats
    .filter((seat) => isAboutToHarvest(cards, choice, seat))
    .map(({ seat, name }) =>
      seat === you
        ? html`<p class="warning hopeful">${t.plaga.youWillHarvest}</p>`
        : html`<p class="warning">${t.plaga.willHarvest(name)}</p>`,
    );
}

/** @param {Cards} cards @param {Choice} choice @param {Seat} seat */
function isAboutToHarvest(cards, { scene, table }, { seat }) {
  const healthy = cards.healthyIn(table.seats[seat]?.garden ?? []);
  return scene.view.status === "playing" && healthy >= cards.catalog.crops_to_harvest;
}

/** @param {Cards} cards @param {Choice} choice @param {Seat} seated */
function drawGarden(cards, choice, seated) {
  const { seat, name, in_play } = seated;
  const { you, awaiting, result } = choice.scene.view;
  const { garden = [], cards: held = 0 } = choice.table.seats[seat] ?? {};
  const [healthy, needed] = [cards.healthyIn(garden), cards.catalog.crops_to_harvest];
  const ripe = isAboutToHarvest(cards, choice, seated);
  const won = result?.winner === seat;
  const look = { own: seat === you, awaited: awaiting.includes(seat), out: !in_play, ripe, won };

  /** @param {Schema["PlagaCard"]["id"]} id */
  function drawBed(id) {
    const plot = garden.find(({ crop }) => crop === id);
    if (!plot) return html`<span class="plot empty">${drawing(id)}</span>`;
    const aim = seat === you ? { own_crop: plot.crop } : { rival: seat, rival_crop: plot.crop };
    const [kind, label] = [`plot ${plot.state}`, cards.describe(plot)];
    return choice.mayAimAt(aim)
      ? target(choice, aim, cards.plotFace(plot), kind, `${label}. ${t.plaga.gardenOf(name)}`)
      : html`<span class=${kind} role="img" aria-label=${label} title=${label}>
          ${cards.plotFace(plot)}
        </span>`;
  }

  return html`<div class="garden ${classes(look)}" role="group" aria-label=${t.plaga.gardenOf(name)}>
    <p class="owner">
      <span class="who"><span class="token seat-${seat}"></span><bdi title=${name}>${name}</bdi></span>
      ${in_play
        ? html`<span class="counts">
            <span class="tally" role="img" aria-label=${t.plaga.healthy(healthy, needed)}>
              ${won ? trophy : nothing}${ripe ? alarm : nothing} ${healthy}/${needed}
            </span>
            <span class="held" role="img" aria-label=${t.cardsInHand(held)}>${held}</span>
          </span>`
        : html`<span class="counts">${t.resigned}</span>`}
    </p>
    <div class="beds">${cards.crops.map(drawBed)}</div>
    ${choice.mayAimAt({ rival: seat })
      ? target(choice, { rival: seat }, "", "whole", t.plaga.choose(name))
      : nothing}
  </div>`;
}

/** @param {Choice} choice @param {Aim} aim @param {Drawing} face @param {string} kind @param {string} label */
function target(choice, aim, face, kind, label) {
  /** @param {MouseEvent} tap */
  function onTap(tap) {
    choice.aimAt(aim);
    leadToTargets(tap);
  }
  return toggle(face, onTap, { kind: `${kind} target`, label, pressed: choice.hasAimedAt(aim) });
}

/** @param {Cards} cards @param {Schema["PlagaTable"]} table */
function drawPiles(cards, { deck, compost }) {
  const top = compost.at(-1);
  const fromTheTop = [...compost].reverse();
  return html`<div class="piles">
    <span class="pile"><span class="card back plaga"></span>${t.deck} <b>${deck}</b></span>
    ${toggle(
      html`<span class=${top ? cards.look(top) : "card gap"}>${top ? drawing(top) : nothing}</span>
        ${t.plaga.compost} <b>${compost.length}</b>`,
      () => openSheet("compost"),
      { kind: "pile" },
    )}
    ${sheet(
      "compost",
      t.plaga.compost,
      html`<p>${top ? t.topFirst : t.emptyPile}</p>
        <ol class="spread">
          ${fromTheTop.map((id) => html`<li class=${cards.look(id)}>${cards.face(id)}</li>`)}
        </ol>`,
    )}
  </div>`;
}
