// What has happened, in the server's words: its transcript, read a little at a time.
import { report } from "../core/actions.js";
import * as api from "../core/api.js";
import { html, redraw } from "../core/page.js";
import { language, t } from "../words/index.js";

export class Story {
  /** The sentences of each version, oldest first. @type {Map<number, string[]>} */
  #paragraphs = new Map();
  #readUpTo = 0;
  #language = language;
  #reading = Promise.resolve();

  /** @param {string} id @param {Player | null} player */
  constructor(id, player) {
    this.id = id;
    this.player = player;
  }

  /** @param {number} version */
  readUpTo(version) {
    this.#reading = this.#reading.then(() => this.#read(version)).catch(report);
    return this.#reading;
  }

  /** @param {number} version */
  async #read(version) {
    const wanted = language;
    const after = wanted === this.#language ? this.#readUpTo : 0;
    if (after >= version) return;
    const text = await api.transcript(this.id, this.player, after, wanted);
    if (!after) this.#paragraphs.clear();
    for (const [, number, sentence = ""] of text.matchAll(/(?:^|\n) *(\d+)\. ([^\n]*)/g)) {
      const begun = this.#paragraphs.get(Number(number)) ?? [];
      this.#paragraphs.set(Number(number), [...begun, sentence]);
    }
    this.#readUpTo = Math.max(version, ...this.#paragraphs.keys());
    this.#language = wanted;
    redraw();
  }

  /** Tells nothing later than the version on screen. @param {number} version */
  draw(version) {
    const told = [...this.#paragraphs].filter(([number]) => number <= version);
    return html`<div class="story" role="log" tabindex="0" aria-label=${t.story}>
      <div>
        ${told.map(
          ([number, sentences]) =>
            html`<p class=${number === version ? "latest" : ""}>${sentences.join(" ")}</p>`,
        )}
      </div>
    </div>`;
  }
}
