import { Problem } from "./problem.js";

/** One listener serves each signal, since Node warns of more than ten. @type {WeakMap<AbortSignal, Set<Line>>} */
const linesOf = new WeakMap();

/** One use of the network, which ends when it goes silent or one of its signals is aborted. */
export class Line {
  #cut = new AbortController();
  #wanted;
  signal = this.#cut.signal;

  /** @param {(AbortSignal | undefined)[]} signals */
  constructor(...signals) {
    this.#wanted = signals.flatMap((each) => each ?? []);
    this.throwIfCancelled();
    for (const signal of this.#wanted) {
      if (!linesOf.has(signal)) {
        linesOf.set(signal, new Set());
        signal.addEventListener("abort", () => linesOf.get(signal)?.forEach((line) => line.hangUp()));
      }
      linesOf.get(signal)?.add(this);
    }
  }

  hangUp() {
    this.#cut.abort();
    for (const signal of this.#wanted) linesOf.get(signal)?.delete(this);
  }

  throwIfCancelled() {
    for (const signal of this.#wanted) signal.throwIfAborted();
  }

  /**
   * Awaits something that ends with `this.signal`. Any failure of it is `unreachable`.
   * @template T @param {number} seconds @param {Promise<T>} arrival
   */
  async within(seconds, arrival) {
    const silence = new Error(`Nothing came for ${seconds} s`);
    const timer = setTimeout(() => this.#cut.abort(silence), seconds * 1000);
    try {
      return await arrival;
    } catch (error) {
      this.throwIfCancelled();
      const { message, cause } = /** @type {Error} */ (this.signal.reason ?? error);
      const detail = `The server cannot be reached: ${(cause instanceof Error && cause.message) || message}`;
      throw new Problem({ code: "unreachable", detail });
    } finally {
      clearTimeout(timer);
    }
  }

  /** A body's text as it comes. Only waiting counts as silence. @param {Response} response @param {number} seconds */
  async *read({ body }, seconds) {
    if (!body) return;
    const [reader, decoder] = [body.getReader(), new TextDecoder()];
    for (;;) {
      const { done, value } = await this.within(seconds, reader.read());
      if (done) return;
      yield decoder.decode(value, { stream: true });
    }
  }
}

/** @param {number} seconds @param {(AbortSignal | undefined)[]} signals */
export async function pause(seconds, ...signals) {
  const line = new Line(...signals);
  const timer = setTimeout(() => line.hangUp(), seconds * 1000);
  await new Promise((resolve) => line.signal.addEventListener("abort", resolve));
  clearTimeout(timer);
  line.throwIfCancelled();
}
