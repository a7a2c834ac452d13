// How the catalogue's cards and crops look.
import { html, nothing } from "../core/page.js";
import { t, translated } from "../words/index.js";
import { drawing } from "./drawings.js";

/** @typedef {Schema["Plot"]} Plot */

export class Cards {
  /** @param {Schema["PlagaCatalog"]} catalog */
  constructor(catalog) {
    this.catalog = catalog;
    this.crops = catalog.cards.filter(({ kind }) => kind === "crop").map(({ id }) => id);
  }

  /** @param {string} id */
  #card = (id) => this.catalog.cards.find((card) => card.id === id);
  /** @param {Plot} plot */
  #state = ({ state }) => this.catalog.crop_states.find(({ id }) => id === state);

  /** @param {string} id */
  name = (id) => translated(this.#card(id)?.name ?? { es: id, en: id });
  /** @param {string} id */
  help = (id) => translated(this.#card(id)?.help ?? { es: "", en: "" });
  /** @param {string} id */
  look = (id) => `card ${this.#card(id)?.kind}`;
  /** @param {Plot[]} garden */
  healthyIn = (garden) => garden.filter((plot) => this.#state(plot)?.healthy).length;

  /** @param {string} id */
  face(id) {
    const { kind = "trick", goes_on = [] } = this.#card(id) ?? {};
    return html`<span class="band" aria-hidden="true">${t.plaga.kinds[kind]}</span>
      ${drawing(id)}
      <span class="title">${this.name(id)}</span>
      <span class="goes-on">${goes_on.map(drawing)}</span>`;
  }

  /** Each state has a picture of its own, so that colour is never the only sign. @param {Plot} plot */
  plotFace = ({ crop, state, pest, remedies: [remedy] }) =>
    html`${drawing(crop)} ${pest ? html`<span class="badge">${drawing(pest)}</span>` : nothing}
    ${state === "protected" && remedy
      ? html`<span class="badge">${drawing("shield")}</span>
          <span class="badge with">${drawing(remedy)}</span>`
      : nothing}
    ${state === "greenhouse" ? drawing("glass") : nothing}`;

  /** Words for what `legal_moves` has already settled. @param {string} id */
  whyIdle(id) {
    const { kind = "trick", goes_on = [] } = this.#card(id) ?? {};
    const crops = goes_on.length < this.crops.length ? goes_on.map(this.name) : [];
    return t.plaga.whyIdle[kind]?.(crops) ?? t.plaga.whyTrickIsIdle[id] ?? t.plaga.unplayable;
  }

  /** @param {Plot} plot */
  describe(plot) {
    const state = translated(this.#state(plot)?.name ?? { es: plot.state, en: plot.state });
    const onIt = (plot.pest ? [plot.pest] : plot.remedies).map(this.name).join(", ");
    return `${this.name(plot.crop)}: ${state}${onIt && ` (${onIt})`}`;
  }
}
