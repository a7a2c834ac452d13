// The moves of the duel, and the ROMPEPELOTAS, which are there to be tapped in and out of turn.
import { button, toggle } from "../core/controls.js";
import { html, nothing } from "../core/page.js";
import { t } from "../words/index.js";
import { tableIn } from "./duel.js";

export class Hand {
  /** The ROMPEPELOTAS being read. @type {string | null} */
  #open = null;
  /** The function of it that waits for a character to be chosen. @type {number | null} */
  #rescue = null;

  /** @param {import("./cards.js").Cards} cards */
  constructor(cards) {
    this.cards = cards;
  }

  /** @param {Scene} scene */
  draw(scene) {
    const hand = tableIn(scene.view).hand ?? [];
    if (this.#open && !hand.includes(this.#open)) this.#turnTo(null);
    /** @param {string} id */
    const drawCard = (id) =>
      toggle(this.cards.smallFace(id), () => this.#tap(id), {
        kind: "card rompepelotas",
        pressed: id === this.#open,
      });
    return html`${scene.inRetrospect
      ? nothing
      : html`<p class="guide" ?hidden=${this.#open !== null}>${guidance(scene.view, hand.length > 0)}</p>`}
    ${hand.length
      ? html`<div class="hand" role="group" aria-label=${t.yourHand} data-spot="hand-${scene.view.you}">
          ${hand.map(drawCard)}
        </div>`
      : nothing}
    ${this.#open
      ? html`<div class="uses">${this.#drawUses(scene, this.#open)}</div>`
      : html`<div class="moves">
          ${scene.view.legal_moves.map((move) => this.#drawMove(scene, move))}
        </div>`}`;
  }

  /** @param {string} card */
  #tap(card) {
    this.#turnTo(card === this.#open ? null : card);
    // The card's functions take room from the dice that they are weighed against.
    if (this.#open) queueMicrotask(() => document.querySelector(".dice")?.scrollIntoView({ block: "nearest" }));
  }

  /** @param {string | null} card */
  #turnTo(card) {
    this.#open = card;
    this.#rescue = null;
  }

  /** @param {Scene} scene @param {View["legal_moves"][number]} move */
  #drawMove({ view, play }, move) {
    const look = { kind: "button primary", focus: true };
    if (move.type === "cazador.defend") return button(t.cazador.defend, () => play(move), look);
    if (move.type === "cazador.pass") return button(t.cazador.pass, () => play(move), look);
    if (move.type !== "cazador.attack" || view.you === null) return nothing;
    const { seats } = tableIn(view);
    const answer = this.cards.answerTo(move.stat);
    const own = seats[view.you]?.fighter?.[move.stat] ?? 0;
    const rival = (answer && seats[1 - view.you]?.fighter?.[answer]) ?? 0;
    const text = html`<span>${this.cards.statName(move.stat)}</span>
      <small>${t.cazador.diceAgainst(own, rival)}</small>`;
    return button(text, () => play(move), { ...look, kind: "button primary attack" });
  }

  /** @param {Scene} scene @param {string} card */
  #drawUses({ view, play }, card) {
    /** @param {number} index */
    const usesOf = (index) =>
      view.legal_moves
        .filter((move) => move.type === "cazador.use")
        .filter((use) => use.card === card && use.function === index);
    const cancel = toggle(t.cancel, () => this.#turnTo(null), { kind: "button quiet" });
    if (this.#rescue !== null) {
      const characters = usesOf(this.#rescue).map((use) =>
        button(this.cards.inBrief(use.character ?? ""), () => play(use), {
          kind: "button use rescue",
          focus: true,
        }),
      );
      return html`<p>${t.cazador.whomToRescue}</p>
        ${characters} ${cancel}`;
    }
    const functions = this.cards.rompepelotas.get(card)?.functions ?? [];
    const choices = functions.map((printed, index) => {
      const [use] = usesOf(index);
      const [help, look] = [this.cards.help(printed), { kind: "button use", off: !use }];
      return use?.character
        ? toggle(help, () => (this.#rescue = index), look)
        : button(help, () => use && play(use), look);
    });
    return html`${choices} ${cancel}`;
  }
}

/** @param {View} view @param {boolean} holdsCards */
function guidance(view, holdsCards) {
  const { phase } = tableIn(view);
  if (phase && view.you !== null && view.awaiting.includes(view.you)) return t.cazador.toDo[phase];
  return holdsCards ? t.cazador.mayInterrupt : t.cazador.rivalsMove;
}
