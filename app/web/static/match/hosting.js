// What a room's host can do.
import { confirmed } from "../core/confirming.js";
import { button, closeSheet, openSheet, sheet, toggle } from "../core/controls.js";
import { nameAt } from "../core/names.js";
import { html, nothing } from "../core/page.js";
import { t } from "../words/index.js";
import { namesOfThose } from "./missing.js";
import { pairingIn } from "./partners.js";

export class Hosting {
  /** The player whom the host is asked about removing. @type {string | null} */
  #unwanted = null;

  /** @param {Sitting} sitting */
  constructor(sitting) {
    this.sitting = sitting;
  }

  draw() {
    const { sitting } = this;
    const { game, view } = sitting;
    /** @param {"easy" | "hard"} level */
    const addBot = (level) =>
      button(t.addBot[level], () => sitting.send({ type: "add_bot", level }), {
        off: view.seats.length >= game.max_seats,
      });
    const { partner } = pairingIn(sitting);
    const start = () => sitting.sendAsSeen({ type: "start", ...(partner === undefined ? {} : { partner }) });
    const needed = game.seat_counts.find((count) => count >= view.seats.length) ?? 0;
    const look = { kind: "button primary start", off: view.seats.length < needed };
    const awaited = namesOfThose(view, "awaited");
    return html`<div class="row">${addBot("easy")} ${addBot("hard")}</div>
      ${awaited.length
        ? confirmed(t.start, html`<p>${t.sureToStartWithout(t.list(awaited))}</p>`, start, { ...look, yes: t.startAnyway, no: t.wait })
        : button(t.start, start, look)}
      ${look.off ? html`<p class="hint">${t.needsMore(needed)}</p>` : nothing} ${this.#drawRemoval()}`;
  }

  /** @param {Seat} seated */
  drawCross({ seat, bot, player_id }) {
    const { view } = this.sitting;
    const ask = () => {
      this.#unwanted = player_id;
      openSheet("remove");
    };
    const remove = () => this.sitting.sendAsSeen({ type: "remove_seat", seat });
    const look = { kind: "button round", label: t.remove(nameAt(view, seat)), about: view.version };
    return bot ? button("✕", remove, look) : toggle("✕", ask, look);
  }

  #drawRemoval() {
    const { view } = this.sitting;
    const seat = view.seats.findIndex(({ player_id }) => player_id && player_id === this.#unwanted);
    /** @param {boolean} bar */
    const remove = (bar) => () => {
      closeSheet("remove");
      return this.sitting.sendAsSeen({ type: "remove_seat", seat, ...(bar ? { bar } : {}) });
    };
    const choices = html`<p>${t.barExplained}</p>
      <div class="row">
        ${button(t.justRemove, remove(false))}
        ${button(t.removeAndBar, remove(true), { kind: "button danger" })}
      </div>`;
    return seat < 0
      ? sheet("remove", t.justRemove, html`<p>${t.goneAlready}</p>`)
      : sheet("remove", t.remove(nameAt(view, seat)), choices);
  }
}
