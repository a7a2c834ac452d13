// What has happened, in the server's words: its transcript, read a little at a time.
import { asThePageSays } from "../core/names.js";
import { html, redraw } from "../core/page.js";
import { insist, shrug } from "../core/persistence.js";
import { patiently } from "../core/server.js";
import { t } from "../words/index.js";

export class Story {
  /** The sentences of each version, oldest first. @type {Map<number, string[]>} */
  #paragraphs = new Map();
  #readUpTo = 0;
  #reading = Promise.resolve();

  /** @param {string} id @param {Player | null} player */
  constructor(id, player) {
    this.id = id;
    this.player = player;
  }

  /** @param {number} version */
  readUpTo(version) {
    this.#reading = this.#reading.then(() => this.#read(version)).catch(shrug);
    return this.#reading;
  }

  /** @param {number} version */
  async #read(version) {
    if (this.#readUpTo >= version) return;
    const asking = { id: this.id, after: this.#readUpTo };
    const text = await insist(() => patiently(this.player).request("GET", "/v1/matches/{id}/transcript", asking));
    for (const [, number, sentence = ""] of text.matchAll(/(?:^|\n) *(\d+)\. ([^\n]*)/g)) {
      const begun = this.#paragraphs.get(Number(number)) ?? [];
      this.#paragraphs.set(Number(number), [...begun, sentence]);
    }
    this.#readUpTo = Math.max(version, ...this.#paragraphs.keys());
    redraw();
  }

  /**
   * Tells nothing later than what is on screen, and marks what is new.
   * @param {Scene} scene @param {number} ahead how many of its version's last sentences to hold back
   */
  draw({ view, recent }, ahead) {
    const { version } = view;
    const firstNew = recent[0]?.version ?? version;
    const told = [...this.#paragraphs].filter(([number]) => number <= version);
    /** @param {number} number @param {string[]} sentences */
    const text = (number, sentences) => sentences.slice(0, sentences.length - (number === version ? ahead : 0)).join(" ");
    return html`<div class="story" role="log" tabindex="0" aria-label=${t.story}>
      <div>
        ${told.map(
          ([number, sentences]) =>
            html`<p class=${number >= firstNew ? "latest" : ""}>${asThePageSays(view, text(number, sentences))}</p>`,
        )}
      </div>
    </div>`;
  }
}
