// Steps through a match that is over, with the views that the server keeps of every version.
import { report } from "../core/actions.js";
import { toggle } from "../core/controls.js";
import { html, redraw } from "../core/page.js";
import { patiently } from "../core/server.js";
import { t } from "../words/index.js";
import { entriesOf, entryAt } from "./log.js";
import { isTheDeal } from "./recent.js";

const PAGE = 20;

export class Replay {
  /** The past moment on screen, or `null` outside the replay. @type {Moment | null} */
  moment = null;
  #wanted = 0;
  #first = 1;
  #fetching = false;

  /** @param {Sitting} sitting @param {(moment: Moment) => void} onStepForward */
  constructor(sitting, onStepForward) {
    this.sitting = sitting;
    this.onStepForward = onStepForward;
  }

  async begin() {
    this.#first = await versionOfStart(this.sitting.view.id);
    this.#wanted = this.#first;
    this.moment = await this.#momentAt(this.#first);
  }

  /** A dragged slider asks for many versions, and only the last is worth fetching. @param {number} version */
  async #goTo(version) {
    this.#wanted = version;
    if (this.#fetching) return;
    this.#fetching = true;
    try {
      while (this.moment && this.moment.view.version !== this.#wanted) {
        const moment = await this.#momentAt(this.#wanted);
        const forward = this.moment?.view.version === moment.view.version - 1;
        this.moment &&= moment;
        redraw();
        if (forward) this.onStepForward(moment);
      }
    } catch (error) {
      report(error);
    }
    this.#fetching = false;
  }

  /** @param {number} version @returns {Promise<Moment>} */
  async #momentAt(version) {
    const match = patiently(this.sitting.player).match(this.sitting.view.id);
    const [view, before, entry] = await Promise.all([
      match.view({ version }),
      match.view({ version: version - 1 }),
      entryAt(match.id, version),
    ]);
    return { view: { ...view, legal_moves: [], forms: [] }, before, entry };
  }

  drawControls() {
    const [first, last, wanted] = [this.#first, this.sitting.view.version, this.#wanted];
    /** @param {string} sign @param {string} label @param {number} version */
    const step = (sign, label, version) =>
      toggle(sign, () => this.#goTo(version), {
        kind: "button round",
        label,
        off: version < first || version > last,
        focus: version > wanted,
      });
    /** @param {{target: HTMLInputElement}} event */
    const slide = ({ target }) => this.#goTo(target.valueAsNumber);
    return html`<div class="replay">
      ${step("‹", t.stepBack, wanted - 1)}
      <input
        type="range"
        aria-label=${t.replay}
        aria-valuetext=${t.step(wanted - first, last - first)}
        min=${first}
        max=${last}
        .value=${String(wanted)}
        @input=${slide}
      />
      ${step("›", t.stepForward, wanted + 1)} ${toggle(t.close, () => (this.moment = null))}
    </div>`;
  }

  headline() {
    const shown = this.moment?.view.version ?? this.#first;
    return t.step(shown - this.#first, this.sitting.view.version - this.#first);
  }
}

/** @param {string} id @param {number} [after] @returns {Promise<number>} */
async function versionOfStart(id, after = 0) {
  const entries = await entriesOf(id, after, PAGE);
  const start = entries.find(isTheDeal);
  return start?.version ?? versionOfStart(id, after + PAGE);
}
