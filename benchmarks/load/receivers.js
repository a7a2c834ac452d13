// Receivers of webhooks, each on a port of its own on the loopback.

import { once } from "node:events";
import { createServer } from "node:http";

const hang = () => {};
const drop = (request) => request.socket.destroy();

export class Receivers {
  #received = [];

  /** Gives the ports. Half of the dead ones never answer, and the rest drop the connection. */
  open(live, dead) {
    const handlers = [
      ...Array.from({ length: dead }, (_, index) => (index % 2 ? drop : hang)),
      ...Array.from({ length: live }, () => this.#accepting()),
    ];
    return Promise.all(handlers.map(listen));
  }

  /** The items that the slowest live one has. A retry counts once. */
  get fewest() {
    return Math.min(...this.#received.map((ids) => ids.size));
  }

  #accepting() {
    const ids = new Set();
    this.#received.push(ids);
    return (request, response) =>
      request.resume().on("end", () => {
        ids.add(request.headers["webhook-id"]);
        response.writeHead(204).end();
      });
  }
}

async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  return server.address().port;
}
