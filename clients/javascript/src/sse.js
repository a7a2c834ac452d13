// An `EventSource` cannot send a token, and hides the heartbeats by which silence is noticed.

/** Reads server-sent events whose data is one line of JSON. */
export class EventParser {
  /** That of the last whole event. */
  lastId = "";
  /** @type {number | null} */
  retrySeconds = null;
  #unfinished = "";
  /** @type {Map<string, string>} */
  #fields = new Map();

  /** Drops what the last connection left half said. */
  begin() {
    [this.#unfinished, this.#fields, this.retrySeconds] = ["", new Map(), null];
  }

  /** @param {string} text */
  *take(text) {
    const lines = (this.#unfinished + text).split("\n");
    this.#unfinished = lines.pop() ?? "";
    for (const line of lines) {
      const [, name = "", value = ""] = line.trim().match(/^([^:]*): ?(.*)/) ?? [];
      if (name === "retry") this.retrySeconds = Number(value) / 1000;
      if (line.trim()) {
        this.#fields.set(name, value);
        continue;
      }
      const data = this.#fields.get("data");
      this.lastId = this.#fields.get("id") ?? this.lastId;
      this.#fields.clear();
      if (data) yield JSON.parse(data);
    }
  }
}
