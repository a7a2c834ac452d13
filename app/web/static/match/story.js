// What has happened, in the server's words: its transcript, read a little at a time.
import { report } from "../core/actions.js";
import * as api from "../core/api.js";
import { html, redraw } from "../core/page.js";
import { language, t } from "../words/index.js";

export class Story {
  /** @type {{version: number, sentence: string}[]} */
  #lines = [];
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
    const news = [...text.matchAll(/(?:^|\n) *(\d+)\. ([^\n]*)/g)].map(
      ([, number, sentence = ""]) => ({ version: Number(number), sentence }),
    );
    this.#lines = after ? [...this.#lines, ...news] : news;
    this.#readUpTo = Math.max(version, news.at(-1)?.version ?? 0);
    this.#language = wanted;
    redraw();
  }

  /** Tells nothing later than the version on screen. @param {number} version */
  draw(version) {
    const told = this.#lines.filter((line) => line.version <= version);
    const latest = told.at(-1)?.version;
    return html`<div class="story" role="log" tabindex="0" aria-label=${t.story}>
      <div>
        ${told.map(
          (line) => html`<p class=${line.version === latest ? "latest" : ""}>${line.sentence}</p>`,
        )}
      </div>
    </div>`;
  }
}
