import { openStream } from "./channels.js";

const VIEW = /"view":\{"id":"([^"]+)".*?"version":(\d+)/;

/** A stream for each of a table's players, which stays open from one match to the next. */
export class OwnStreams {
  #seen;
  #check = () => {};

  constructor(port, players) {
    this.#seen = players.map((player) => {
      const versions = new Map();
      openStream(port, "/v1/players/me/stream", player, (message) => {
        const [, id, version] = VIEW.exec(message);
        versions.set(id, Number(version));
        this.#check();
      });
      return versions;
    });
  }

  /** Gives the time at which the last of them had that version of the match. */
  reach(id, version) {
    return new Promise((resolve) => {
      this.#check = () => {
        if (this.#seen.every((versions) => versions.get(id) >= version)) resolve(performance.now());
      };
      this.#check();
    });
  }
}
