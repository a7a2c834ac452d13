// A move in the making: the pieces that have been tapped, and what has been put into the forms.
import { fill, unmet } from "../client/forms.js";
import { nullIf } from "../core/server.js";

/** @typedef {Schema["LaidPiece"]} Piece */
/** @typedef {Schema["LaidZone"]} Zone */

const MOST_BUTTONS_UNASKED = 4;

/** The pieces that can be seen, and so tapped. @param {Zone} zone */
export const inSight = ({ shape, pieces }) => (shape === "pile" ? pieces.slice(-1) : pieces);

export class Picking {
  /** Set by `in`, before anything is drawn. */
  scene = /** @type {Scene} */ ({});
  /** Each piece that leads somewhere, by a name that outlasts a rival's move. @type {Map<string, Piece>} */
  #pieces = new Map();
  /** @type {string[]} */
  #picked = [];
  /** What was typed or chosen off the table, by form and field. @type {Map<string, string | number[]>} */
  #entered = new Map();
  #offer = "";

  /** Starts afresh only when there is something else to do, since others may be choosing too. @param {Scene} scene */
  in(scene) {
    const { you, legal_moves, forms, words } = scene.view;
    const zones = scene.inRetrospect ? [] : (words?.layout ?? []);
    const named = zones.flatMap((zone) =>
      inSight(zone).map((piece, at) => /** @type {const} */ ([`${zone.seat} ${zone.id} ${at} ${piece.words}`, piece])),
    );
    this.scene = scene;
    this.#pieces = new Map(named.filter(([, { moves, items }]) => moves.length || items.length));
    this.#picked = this.#picked.filter((name) => this.#pieces.has(name));
    const offer = JSON.stringify([you, legal_moves, forms]);
    if (offer !== this.#offer) this.#clear();
    this.#offer = offer;
    return this;
  }

  /** The next turn may offer the very same moves, and must not find this one made ready. @param {Command} move */
  async play(move) {
    const { view, play } = this.scene;
    // In a window, another's answer may have come first, which the table then shows.
    await play(move).catch(nullIf(...(view.window ? ["version_conflict", "not_your_turn"] : [])));
    this.#clear();
  }

  #clear() {
    this.#picked = [];
    this.#entered.clear();
  }

  get picked() {
    return this.#picked.flatMap((name) => this.#pieces.get(name) ?? []);
  }

  get isByTapping() {
    return this.#pieces.size > 0;
  }

  /** @param {Piece} piece */
  canTap(piece) {
    return [...this.#pieces.values()].includes(piece);
  }

  /** Whether it goes with those that are picked. @param {Piece} piece */
  canAdd(piece) {
    return this.canTap(piece) && !this.picked.includes(piece) && this.#openTo([...this.picked, piece]).length > 0;
  }

  /** Picks it, in the place of any that it does not go with, or puts it back. @param {Piece} piece */
  tap(piece) {
    const name = [...this.#pieces].find(([, each]) => each === piece)?.[0] ?? "";
    this.#picked = this.#picked.includes(name) ? this.#picked.filter((each) => each !== name) : [...this.#picked, name];
    while (this.#picked.length && !this.#openTo(this.picked).length) this.#picked.shift();
  }

  /** The move that one more tap on this piece makes, if it alone is picked and can do nothing else. @param {Piece} piece */
  moveOnTap(piece) {
    const [place = -1, ...others] = this.offered;
    const isAlone = this.picked.length === 1 && this.picked[0] === piece && !others.length && this.formOf(place) < 0;
    return isAlone ? this.scene.view.legal_moves[place] : undefined;
  }

  /** The places in `legal_moves` that have a button or a form now. */
  get offered() {
    const { picked } = this;
    const leadingTo = (/** @type {number} */ place) => [...this.#pieces.values()].filter(({ moves }) => moves.includes(place));
    if (!picked.length) return [...this.scene.view.legal_moves.keys()].filter((place) => !leadingTo(place).length);
    const open = this.#openTo(picked);
    const whole = open.filter((place) => leadingTo(place).every((piece) => picked.some((each) => each.words === piece.words)));
    return open.length <= MOST_BUTTONS_UNASKED ? open : whole;
  }

  /** Its place in `forms`, or -1. @param {number} place */
  formOf(place) {
    return this.scene.view.forms.findIndex(({ move }) => move === place);
  }

  /** The items of a field that are pieces to tap. @param {number} form @param {number} field */
  onTheTable(form, field) {
    return itemsOf([...this.#pieces.values()], form, field);
  }

  /** The items of a field that are chosen, on the table or off it. @param {number} form @param {number} field */
  chosen(form, field) {
    const entered = this.#entered.get(`${form} ${field}`);
    return [...itemsOf(this.picked, form, field), ...(Array.isArray(entered) ? entered : [])];
  }

  /** Chooses an item that is off the table, or takes it back. @param {number} form @param {number} field @param {number} item */
  choose(form, field, item) {
    const blank = this.scene.view.forms[form]?.fields[field];
    const tapped = itemsOf(this.picked, form, field);
    const others = this.chosen(form, field).filter((each) => each !== item && !tapped.includes(each));
    const isBack = blank?.type === "some" && this.chosen(form, field).includes(item);
    this.#entered.set(`${form} ${field}`, isBack ? others : [...others, item].slice(-Math.max(mostOf(blank) - tapped.length, 1)));
  }

  /** @param {number} form @param {number} field @param {string} text */
  type(form, field, text) {
    this.#entered.set(`${form} ${field}`, text);
  }

  /** @param {number} form @param {number} field */
  typed(form, field) {
    const blank = this.scene.view.forms[form]?.fields[field];
    return String(this.#entered.get(`${form} ${field}`) ?? (blank?.type === "between" ? blank.least : ""));
  }

  /** The first field of a form that is not filled in as it must be, or -1. @param {number} form */
  missing(form) {
    return (this.scene.view.forms[form]?.fields ?? []).findIndex((blank, field) => unmet(blank, this.#valueOf(form, field)));
  }

  /** @param {number} form */
  filled(form) {
    const { view } = this.scene;
    const itself = /** @type {Schema["MoveForm"]} */ (view.forms[form]);
    return fill(view, itself, Object.fromEntries(itself.fields.map(({ name }, field) => [name, this.#valueOf(form, field)])));
  }

  /** @param {number} form @param {number} field */
  #valueOf(form, field) {
    const [blank, text] = [this.scene.view.forms[form]?.fields[field], this.typed(form, field).trim()];
    switch (blank?.type) {
      case "some":
        return this.chosen(form, field).map((item) => blank.items[item]);
      case "one_of":
        return blank.items[this.chosen(form, field)[0] ?? (blank.items.length > 1 ? -1 : 0)];
      case "between":
        return text ? Number(text) : null;
      default:
        return text;
    }
  }

  /** The places in `legal_moves` that all these pieces can be part of. @param {Piece[]} pieces */
  #openTo(pieces) {
    const { legal_moves, forms } = this.scene.view;
    // Of two cards that are alike, either will do for a move, and it does not take both.
    const ways = pieces.filter(({ items }) => !items.length).map(({ words, moves }) => `${words} ${moves}`);
    if (new Set(ways).size < ways.length) return [];
    return [...legal_moves.keys()].filter((place) => {
      const form = this.formOf(place);
      const fit = (forms[form]?.fields ?? []).every((blank, field) => itemsOf(pieces, form, field).length <= mostOf(blank));
      return fit && pieces.every(({ moves, items }) => moves.includes(place) || items.some((each) => each.form === form));
    });
  }
}

/** @param {Piece[]} pieces @param {number} form @param {number} field */
const itemsOf = (pieces, form, field) =>
  pieces.flatMap(({ items }) => items.filter((each) => each.form === form && each.field === field).map(({ item }) => item));

/** @param {Schema["MoveForm"]["fields"][number] | undefined} blank */
const mostOf = (blank) => (blank?.type === "some" ? blank.most : 1);
