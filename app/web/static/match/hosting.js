// What a room's host can do.
import { confirmed } from "../core/confirming.js";
import { button, choice, closeSheet, openSheet, sheet, toggle } from "../core/controls.js";
import { nameAt } from "../core/names.js";
import { html, nothing, redraw } from "../core/page.js";
import { t } from "../words/index.js";
import { namesOfThose } from "./missing.js";
import { formerPartners } from "./rematch.js";

/** @param {Seat} seated */
const whoIs = ({ player_id, name }) => `${player_id} ${name}`;

export class Hosting {
  /** The player whom the host is asked about removing. @type {string | null} */
  #unwanted = null;
  /** Whom the host wants for a partner, by what outlasts a change of seats. */
  #partner;

  /** @param {Sitting} sitting */
  constructor(sitting) {
    const former = formerPartners.get(sitting.view.id);
    this.sitting = sitting;
    this.#partner = former && whoIs(former);
  }

  /** The seat that must change places to be the host's partner, if any. */
  get partner() {
    const { view } = this.sitting;
    const chosen = view.seats.find((seated) => this.sitting.mySeats.includes(view.host ?? -1) && whoIs(seated) === this.#partner)?.seat;
    return chosen === undefined || !this.mates.length || this.mates.includes(chosen) ? undefined : chosen;
  }

  /** The seats that play with the host, as they are numbered now. */
  get mates() {
    const [teams, { host }] = [this.#teams, this.sitting.view];
    return [...teams.keys()].filter((seat) => host !== null && seat !== host && teams[seat] === teams[host]);
  }

  /** The team that a seat will have. @param {number} seat */
  teamOf(seat) {
    const [{ partner }, [mate]] = [this, this.mates];
    return this.#teams[partner === undefined ? seat : seat === partner ? (mate ?? seat) : seat === mate ? partner : seat];
  }

  /** An invitation has none yet: its seats are numbered afresh at its start. */
  get #teams() {
    const { game, view } = this.sitting;
    return (view.host !== null && game.teams[game.seat_counts.findIndex((count) => count >= view.seats.length)]) || [];
  }

  drawPartners() {
    const { view } = this.sitting;
    if (view.seats.length !== this.#teams.length || !this.mates.length || this.mates.length === view.seats.length - 1) return nothing;
    const others = view.seats.filter(({ seat }) => seat !== view.host);
    /** @param {{target: HTMLSelectElement}} event */
    const note = ({ target }) => {
      this.#partner = target.value;
      redraw();
    };
    const chosen = view.seats[this.partner ?? this.mates[0] ?? 0];
    return html`<div @change=${note}>
      ${choice(t.table.yourPartner, "partner", others.map((seated) => [whoIs(seated), nameAt(view, seated.seat)]), chosen && whoIs(chosen))}
    </div>`;
  }

  draw() {
    const { sitting } = this;
    const { game, view } = sitting;
    /** @param {"easy" | "hard"} level */
    const addBot = (level) =>
      button(t.addBot[level], () => sitting.send({ type: "add_bot", level }), {
        off: view.seats.length >= game.max_seats,
      });
    const { partner } = this;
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
