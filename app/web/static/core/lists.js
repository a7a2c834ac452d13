import { t } from "../words/index.js";
import { button } from "./controls.js";
import { nothing } from "./page.js";

/**
 * A list that the server gives a page at a time.
 * @template T
 */
export class Pages {
  /** @type {T[]} */
  items = [];
  #wanted = 1;
  #hasMore = false;

  /** @param {(cursor: string | null) => Promise<{items: T[], next: string | null}>} readPage */
  constructor(readPage) {
    this.readPage = readPage;
  }

  /** Reads afresh as many pages as have been asked for. */
  async read() {
    let page = await this.readPage(null);
    const items = [...page.items];
    for (let count = 1; count < this.#wanted && page.next; count += 1) {
      page = await this.readPage(page.next);
      items.push(...page.items);
    }
    [this.items, this.#hasMore] = [items, page.next !== null];
    return this;
  }

  drawMore() {
    const more = () => {
      this.#wanted += 1;
      return this.read();
    };
    return this.#hasMore ? button(t.more, more) : nothing;
  }
}
