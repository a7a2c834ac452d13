// A move in the making. Each tap narrows `legal_moves`, and the tap that leaves one sends it.
import { attempt } from "../core/actions.js";

/** @typedef {Partial<Pick<Schema["PlayCard"], "own_crop" | "rival" | "rival_crop">>} Aim */

const FIELDS = /** @type {const} */ (["own_crop", "rival", "rival_crop"]);

export class Choice {
  /** Places in the hand, in the order tapped. @type {number[]} */
  picked = [];
  composting = false;
  /** @type {Aim} */
  aim = {};
  /** The crop that was tapped to be read. @type {{seat: number, crop: string} | null} */
  reading = null;
  #madeFor = "";
  // Set by `in`, before anything is drawn.
  scene = /** @type {Scene} */ ({});

  /** A choice lasts while the hand does, so it can be made ready out of turn. @param {Scene} scene */
  in(scene) {
    this.scene = scene;
    const madeFor = `${scene.view.you} ${this.table.hand}`;
    if (madeFor !== this.#madeFor) this.clear();
    this.#madeFor = madeFor;
    return this;
  }

  get table() {
    return /** @type {Schema["PlagaTable"]} */ (this.scene.view.table);
  }

  get cards() {
    return this.picked.flatMap((place) => this.table.hand?.[place] ?? []);
  }

  /** The card being played, as opposed to composted. */
  get card() {
    return this.composting ? undefined : this.cards[0];
  }

  get composts() {
    return this.scene.view.legal_moves.filter((move) => move.type === "plaga.compost");
  }

  /** The legal plays that agree with the taps so far. */
  get plays() {
    return this.playsOf(this.card).filter((play) => agrees(play, this.aim));
  }

  /** The play that needs no target, if the card has one. */
  get untargeted() {
    return this.plays.find((play) => isWhole({}, play));
  }

  get mayCompost() {
    const wanted = String(this.cards.sort());
    return this.composts.some(({ cards }) => String([...cards].sort()) === wanted);
  }

  /** @param {string | undefined} card */
  playsOf(card) {
    const plays = this.scene.view.legal_moves.filter((move) => move.type === "plaga.play");
    return plays.filter((play) => play.card === card);
  }

  /** @param {number} place */
  pick(place) {
    const others = this.composting ? this.picked.filter((each) => each !== place) : [];
    this.picked = this.picked.includes(place) ? others : [...others, place];
    this.aim = {};
    this.reading = null;
  }

  /** @param {Aim} target */
  hasAimedAt = (target) => agrees(this.aim, target);

  /** @param {Aim} target */
  mayAimAt(target) {
    const aim = { ...this.aim, ...target };
    // A garden is a target only for a card that goes for none of its crops.
    const wholeGarden = "rival" in target && !("rival_crop" in target);
    return this.playsOf(this.card).some(
      (play) => agrees(play, aim) && !(wholeGarden && play.rival_crop),
    );
  }

  /** A second tap takes the aim back. @param {Aim} target */
  aimAt(target) {
    this.aim = this.hasAimedAt(target) ? {} : { ...this.aim, ...target };
    const play = this.plays.find((each) => isWhole(this.aim, each));
    if (play) attempt(() => this.make(play));
  }

  /** In the order tapped, since that decides which card ends on top. */
  compost() {
    return this.make({ type: "plaga.compost", cards: this.cards });
  }

  /** @param {Command} move */
  async make(move) {
    try {
      await this.scene.play(move);
    } finally {
      this.clear();
    }
  }

  clear() {
    this.picked = [];
    this.composting = false;
    this.aim = {};
    this.reading = null;
  }
}

/** @param {Aim} play @param {Aim} aim */
const agrees = (play, aim) => FIELDS.every((field) => !(field in aim) || play[field] === aim[field]);

/** @param {Aim} aim @param {Aim} play */
const isWhole = (aim, play) => FIELDS.every((field) => (play[field] ?? null) === (aim[field] ?? null));

/** Brings the targets that a tap has lit within reach. @param {MouseEvent} tap */
export function leadToTargets(tap) {
  const byKeyboard = tap.detail === 0;
  queueMicrotask(() => {
    const next = document.querySelector('.target[aria-pressed="false"], .dock .primary');
    if (!(next instanceof HTMLElement)) return;
    if (next.matches(".target")) next.scrollIntoView({ block: "nearest" });
    if (byKeyboard) next.focus();
  });
}
