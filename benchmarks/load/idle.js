// Four-seat matches in which nobody moves, with a stream open for each seat.

import { openStream } from "./channels.js";
import { Connection } from "./http.js";
import { SEATS } from "./table.js";
import { newPlayer } from "./tapete.js";

const DEVICES = 50;

export class IdleMatches {
  #devices = [];
  #sockets = [];

  /** Each match is played on one device, which takes two requests to start instead of five. */
  async deal(port, count) {
    this.port = port;
    const settings = { game: "plaga", local_players: SEATS.map((seat) => `Player ${seat}`) };
    let left = count;
    const device = async () => {
      const connection = new Connection(port);
      const player = await newPlayer(connection, "Device");
      const paths = [];
      while (left-- > 0) {
        const path = `/v1/matches/${(await connection.post("/v1/matches", player, settings)).id}`;
        await connection.post(`${path}/commands`, player, { command: { type: "start" } });
        paths.push(path);
      }
      return { player, paths };
    };
    this.#devices = await Promise.all(Array.from({ length: DEVICES }, device));
  }

  async watch() {
    await Promise.all(
      this.#devices.map(async ({ player, paths }) => {
        for (const path of paths) {
          await Promise.all(SEATS.map((seat) => this.#open(`${path}/stream?seat=${seat}`, player)));
        }
      }),
    );
  }

  get openStreams() {
    return this.#sockets.filter((socket) => !socket.destroyed).length;
  }

  #open(path, player) {
    return new Promise((opened) => this.#sockets.push(openStream(this.port, path, player, opened)));
  }
}
