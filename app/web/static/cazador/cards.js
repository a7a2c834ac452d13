// How the cards of a deck look and read: the built-in deck, or one that a match brought.
import { classes, html, nothing } from "../core/page.js";
import { t, translated } from "../words/index.js";
import { PICTURES } from "./pictures.js";

/** @typedef {Schema["CazadorFighter"]} Fighter */
/** @typedef {Schema["Rompepelotas"]["functions"][number]} CardFunction */

const STATS = /** @type {const} */ (["pina", "aguante", "puteada", "calentura", "coma_alcoholico"]);
const TINTS = 6;
const UNSAID = { es: "", en: "" };

/** Natures that differ only in case, spacing or composition are one. @param {string} nature */
const natureKey = (nature) => nature.normalize("NFKD").toLowerCase().replace(/\s+/g, " ");

/** Whom a function acts on. @param {CardFunction} use */
function targetOf(use) {
  if (use.effect === "reroll") return use.whose;
  return use.effect === "weaken" ? "rival" : use.effect === "rescue" ? "rescued" : "own";
}

export class Cards {
  /** @param {Schema["CazadorCatalog"]} catalog @param {Schema["CazadorDeck"]} deck */
  constructor(catalog, deck) {
    this.catalog = catalog;
    this.deck = deck;
    this.characters = new Map(deck.characters.map((card) => [card.id, card]));
    this.rompepelotas = new Map(deck.rompepelotas.map((card) => [card.id, card]));
    const ours = [...catalog.deck.characters, ...catalog.deck.rompepelotas];
    // An edited deck keeps our ids for cards of its own.
    this.pictured = new Set(ours.filter(({ id, name }) => this.name(id) === name).map(({ id }) => id));
    this.natures = [...new Set(deck.characters.map(({ nature }) => natureKey(nature)))];
    this.asksForNatures = deck.rompepelotas.some(({ functions }) => functions.some(({ nature }) => nature));
  }

  /** @param {string} id */
  name = (id) => (this.characters.get(id) ?? this.rompepelotas.get(id))?.name ?? id;
  /** @param {string} stat */
  statName = (stat) => translated(this.catalog.stats[stat] ?? UNSAID);
  /** The value that meets an attack. @param {string | null} stat */
  answerTo = (stat) => STATS.find((each) => stat && each === this.catalog.answers[stat]) ?? null;

  /** Fills in the catalogue's templates, which explain any deck. @param {CardFunction} use */
  help(use) {
    const template = use.effect === "reroll" ? `reroll_${use.whose}` : use.effect;
    const values = "amount" in use ? { ...use, stat: this.statName(use.stat ?? "all") } : {};
    let help = this.#fill(template, values);
    if (use.nature) help = this.#fill(`nature_${targetOf(use)}`, { help, nature: this.#natureName(use.nature) });
    if (!use.phases) return help;
    const phases = use.phases.map((phase) => translated(this.catalog.phases[phase] ?? UNSAID));
    return this.#fill("limited", { help, phases: phases.join(this.#fill("or", {})) });
  }

  /** @param {Fighter} fighter @param {string | null} [inUse] the value that it rolls for */
  character(fighter, inUse = null) {
    const printed = this.characters.get(fighter.id);
    /** @param {(typeof STATS)[number]} stat */
    const drawStat = (stat) => {
      const change = fighter[stat] - (printed?.[stat] ?? fighter[stat]);
      return html`<div class=${classes({ "in-use": stat === inUse })}>
        <dt>${this.statName(stat)}</dt>
        <dd>
          ${change ? html`<small>${change > 0 ? "▲" : "▼"}${Math.abs(change)}</small>` : nothing}
          <b>${fighter[stat]}</b>
        </dd>
      </div>`;
    };
    return html`<div class="card character ${this.#tint(fighter.id)}">
      <bdi class=${classes({ band: true, matters: this.asksForNatures })}>${this.#nature(fighter.id)}</bdi>
      ${this.#picture(fighter.id)}
      <bdi class="title">${this.name(fighter.id)}</bdi>
      <dl>${STATS.map(drawStat)}</dl>
    </div>`;
  }

  /** @param {string} id */
  small = (id) => html`<span class="card ${this.#tint(id)}">${this.smallFace(id)}</span>`;

  /** @param {string} id */
  smallFace = (id) =>
    html`<span class="band" aria-hidden="true">
        ${this.#nature(id) ?? t.cazador.rompepelotas}
      </span>
      ${this.#picture(id)}<bdi class="title">${this.name(id)}</bdi>`;

  /** A character's name and printed values, on one line. @param {string} id */
  inBrief(id) {
    const values = STATS.map(
      (stat) => html`<span>${this.statName(stat)} <b>${this.characters.get(id)?.[stat]}</b></span> `,
    );
    return html`<bdi>${this.name(id)}</bdi><small>${values}</small>`;
  }

  /** @param {string} id */
  #nature(id) {
    const nature = this.characters.get(id)?.nature;
    return nature && this.#natureName(nature);
  }

  /** @param {string} nature */
  #natureName(nature) {
    const [, known] = Object.entries(this.catalog.natures).find(([name]) => name === natureKey(nature)) ?? [];
    return known ? translated(known) : nature;
  }

  /** @param {string} id */
  #tint(id) {
    const character = this.characters.get(id);
    return character ? `tint-${this.natures.indexOf(natureKey(character.nature)) % TINTS}` : "rompepelotas";
  }

  /** A card of another deck gets the initial of its last word. @param {string} id */
  #picture(id) {
    const [initial] = this.name(id).split(" ").at(-1) ?? "";
    const picture = this.pictured.has(id) ? PICTURES.get(id) : initial;
    return html`<span class="picture" aria-hidden="true">${picture}</span>`;
  }

  /** @param {string} template @param {Record<string, unknown>} values */
  #fill(template, values) {
    const text = translated(this.catalog.templates[template] ?? UNSAID);
    return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
  }
}
