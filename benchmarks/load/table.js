import { Connection } from "./http.js";

export const SEATS = [0, 1, 2, 3];

export const pick = (items) => items[Math.floor(Math.random() * items.length)];

/**
 * Four players who play one match after another, each seat on a channel of its own.
 * A side adds `begin()`, `send()` and `over`, and calls `hear` with each seat's updates.
 */
export class Table {
  channels = [];
  latest = [];
  #unheard = new Set();
  #onAllHeard;

  constructor(port) {
    this.port = port;
    this.connection = new Connection(port);
  }

  /** Makes one move, and gives the milliseconds until the last seat had received it. */
  async move() {
    const allHeard = this.allHeard();
    const sentAt = performance.now();
    const [heardAt] = await Promise.all([allHeard, this.send()]);
    return heardAt - sentAt;
  }

  /** Opens a channel for each seat, and waits for the first update on all of them. */
  async listen(openChannel) {
    this.channels = SEATS.map(openChannel);
    await this.allHeard();
  }

  allHeard() {
    this.#unheard = new Set(SEATS);
    return new Promise((resolve) => (this.#onAllHeard = resolve));
  }

  hear(seat, message) {
    if (!this.#unheard.delete(seat)) throw new Error(`Seat ${seat} got a stray update: ${message}`);
    this.latest[seat] = message;
    if (this.#unheard.size === 0) this.#onAllHeard(performance.now());
  }

  leave() {
    for (const channel of this.channels) channel.destroy();
  }
}
