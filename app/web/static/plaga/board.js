// The gardens, the deck and the compost.
import { openSheet, sheet, toggle } from "../core/controls.js";
import { alarm, trophy } from "../core/drawings.js";
import { drawWho, nameAt } from "../core/names.js";
import { classes, html, nothing, redraw } from "../core/page.js";
import { spotsOf } from "../match/recent.js";
import { t } from "../words/index.js";
import { leadToTargets } from "./choice.js";
import { drawing } from "./drawings.js";
import { bedSpot, flightsIn } from "./flights.js";

/** @import {Cards} from "./cards.js" */
/** @import {Aim, Choice} from "./choice.js" */

/** @param {Cards} cards @param {Choice} choice */
export function drawBoard(cards, choice) {
  const { seats, you } = choice.scene.view;
  const rivals = you === null ? seats : [...seats.slice(you + 1), ...seats.slice(0, you)];
  const mine = you === null ? undefined : seats[you];
  const changed = spotsOf(choice.scene.recent.flatMap((entry) => flightsIn(cards, entry)));
  const look = { gardens: true, several: seats.length > 2, crowded: seats.length > 3 };
  return html`<div class=${classes(look)}>
    <div class="rivals">${rivals.map((seat) => drawGarden(cards, choice, seat, changed))}</div>
    ${mine ? drawGarden(cards, choice, mine, changed) : nothing} ${drawPiles(cards, choice.table)}
  </div>`;
}

/**
 * Says who wins unless something is done about it.
 * @param {Cards} cards @param {Choice} choice @returns {Drawing}
 */
export function drawWarnings(cards, choice) {
  const { view } = choice.scene;
  const ripe = view.seats.filter((seat) => isAboutToHarvest(cards, choice, seat));
  // One warning for all of them, or the hand is pushed off a small screen.
  const rivals = ripe.filter(({ seat }) => seat !== view.you).map(({ seat }) => nameAt(view, seat));
  return [
    rivals.length ? html`<p class="warning">${t.plaga.willHarvest(rivals)}</p>` : nothing,
    ripe.length > rivals.length ? html`<p class="warning hopeful">${t.plaga.youWillHarvest}</p>` : nothing,
  ];
}

/** @param {Cards} cards @param {Choice} choice @param {Seat} seat */
function isAboutToHarvest(cards, { scene, table }, { seat }) {
  const healthy = cards.healthyIn(table.seats[seat]?.garden ?? []);
  return scene.view.status === "playing" && healthy >= cards.catalog.crops_to_harvest;
}

/** @param {Cards} cards @param {Choice} choice @param {Seat} seated @param {Set<string>} changed */
function drawGarden(cards, choice, seated, changed) {
  const { seat, left_by } = seated;
  const { view, isAway } = choice.scene;
  const { you, awaiting, result } = view;
  const name = nameAt(view, seat);
  const { garden = [], cards: held = 0 } = choice.table.seats[seat] ?? {};
  const [healthy, needed] = [cards.healthyIn(garden), cards.catalog.crops_to_harvest];
  const ripe = isAboutToHarvest(cards, choice, seated);
  const won = result?.winner === seat;
  const look = { own: seat === you, awaited: awaiting.includes(seat), out: left_by, ripe, won };

  /** @param {Schema["PlagaCard"]["id"]} id */
  function drawBed(id) {
    const plot = garden.find(({ crop }) => crop === id);
    const spot = bedSpot(seat, id);
    const mark = classes({ changed: changed.has(spot) || (plot && changed.has(`garden-${seat}`)) });
    if (!plot) return html`<span class="plot empty ${mark}" data-spot=${spot}>${drawing(id)}</span>`;
    const aim = seat === you ? { own_crop: plot.crop } : { rival: seat, rival_crop: plot.crop };
    const told = [cards.describe(plot), t.plaga.gardenOf(name), mark && t.changed];
    const look = { kind: `plot ${plot.state} ${mark}`, label: told.filter(Boolean).join(". "), spot };
    if (choice.mayAimAt(aim)) return target(choice, aim, cards.plotFace(plot), look);
    return html`<span
      class=${look.kind}
      role="img"
      aria-label=${look.label}
      title=${cards.describe(plot)}
      data-spot=${spot}
      @click=${() => read(choice, seat, id)}
    >
      ${cards.plotFace(plot)}
    </span>`;
  }

  return html`<div class="garden ${classes(look)}" role="group" aria-label=${t.plaga.gardenOf(name)}>
    <p class="owner">
      ${drawWho(view, seat, isAway(seat))}
      ${!left_by
        ? html`<span class="counts">
            <span class="tally" role="img" aria-label=${t.plaga.healthy(healthy, needed)}>
              ${won ? trophy : nothing}${ripe ? alarm : nothing} ${healthy}/${needed}
            </span>
            <span class="held" role="img" aria-label=${t.cardsInHand(held)} data-spot="hand-${seat}">
              ${held}
            </span>
          </span>`
        : html`<span class="counts">${t.outBy[left_by]}</span>`}
    </p>
    <div class="beds" data-spot="garden-${seat}">${cards.crops.map(drawBed)}</div>
    ${choice.mayAimAt({ rival: seat })
      ? target(choice, { rival: seat }, "", { kind: "whole", label: t.plaga.choose(name) })
      : nothing}
  </div>`;
}

/** A phone has no tooltips. @param {Choice} choice @param {number} seat @param {string} crop */
function read(choice, seat, crop) {
  const again = choice.reading?.seat === seat && choice.reading.crop === crop;
  choice.reading = again ? null : { seat, crop };
  redraw();
}

/** @param {Choice} choice @param {Aim} aim @param {Drawing} face @param {import("../core/controls.js").Look} look */
function target(choice, aim, face, look) {
  /** @param {MouseEvent} tap */
  function onTap(tap) {
    choice.aimAt(aim);
    leadToTargets(tap);
  }
  return toggle(face, onTap, { ...look, kind: `${look.kind} target`, pressed: choice.hasAimedAt(aim), waits: true });
}

/** @param {Cards} cards @param {Schema["PlagaTable"]} table */
function drawPiles(cards, { deck, compost }) {
  const top = compost.at(-1);
  const fromTheTop = [...compost].reverse();
  return html`<div class="piles">
    <span class="pile" data-spot="deck"><span class="card back plaga"></span>${t.deck} <b>${deck}</b></span>
    ${toggle(
      html`<span class=${top ? cards.look(top) : "card gap"}>${top ? drawing(top) : nothing}</span>
        ${t.plaga.compost} <b>${compost.length}</b>`,
      () => openSheet("compost"),
      { kind: "pile", spot: "compost" },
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
