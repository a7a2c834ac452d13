// Many tables playing at once, flat out or at a fixed rate, and the count of what they did.

import { setTimeout as sleep } from "node:timers/promises";

const STALLED_AFTER_MS = 30_000;

export function percentile(values, fraction) {
  return Float64Array.from(values).sort()[Math.floor((values.length - 1) * fraction)];
}

export class Crowd {
  #flatOut = false;
  #timer;
  #ready = [];
  #busySince = new Map();
  #lap = newLap();

  /** Starts each table at another point of its first match, so that matches end evenly. */
  async seat(tables, usualLength) {
    const headStart = (index) => Math.floor((usualLength * index) / tables.length);
    await Promise.all(
      tables.map(async (table, index) => {
        await table.begin();
        for (let move = 0; move < headStart(index); move++) await this.#step(table);
        this.#keepPlaying(table);
      }),
    );
  }

  /** Sets the moves a second: `null` is as many as the server takes, and 0 is a pause. */
  pace(rate) {
    clearTimeout(this.#timer);
    this.#flatOut = rate === null;
    if (this.#flatOut) for (const go of this.#ready.splice(0)) go();
    else if (rate > 0) this.#tick(performance.now(), 1000 / rate);
  }

  /** Gives what happens in the next seconds, or in as many more as it takes to make a move. */
  async lap(seconds) {
    const startedAt = performance.now();
    this.#lap = newLap();
    do {
      await sleep(seconds * 1000);
      if (performance.now() - Math.min(...this.#busySince.values()) > STALLED_AFTER_MS) {
        throw new Error("A table is stuck: some seat never received its update.");
      }
    } while (this.#lap.latencies.length === 0);
    const { latencies, matches, bytes } = this.#lap;
    return {
      seconds: (performance.now() - startedAt) / 1000,
      moves: latencies.length,
      matches,
      bytes,
      p50_ms: percentile(latencies, 0.5),
      p99_ms: percentile(latencies, 0.99),
    };
  }

  /** Moves go out by the clock, from any table that is ready, however slow the earlier ones are. */
  #tick(due, interval) {
    for (; due <= performance.now(); due += interval) this.#ready.shift()?.();
    this.#timer = setTimeout(() => this.#tick(due, interval), Math.ceil(due - performance.now()));
  }

  async #keepPlaying(table) {
    for (;;) {
      if (!this.#flatOut) await new Promise((go) => this.#ready.push(go));
      this.#busySince.set(table, performance.now());
      await this.#step(table);
      this.#busySince.delete(table);
    }
  }

  async #step(table) {
    const milliseconds = await table.move();
    this.#lap.latencies.push(milliseconds);
    this.#lap.bytes += table.latest[0].length;
    if (!table.over) return;
    this.#lap.matches += 1;
    table.leave();
    await table.begin();
  }
}

function newLap() {
  return { latencies: [], matches: 0, bytes: 0 };
}
