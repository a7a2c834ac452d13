import { openWebSocket } from "./channels.js";
import { pick, SEATS, Table } from "./table.js";

const LOBBY = "/games/allotment";
const SOCKET_PATH = "/socket.io/?EIO=4&transport=websocket";

// The packets of Engine.IO and Socket.IO, by how they begin.
const OPEN = "0";
const PING = "2";
const PONG = "3";
const CONNECT = "40/allotment,";
const EVENT = "42/allotment,";
const PRESENCE = `${EVENT}["matchData"`;

/** Plays `peer/game.js` on boardgame.io, in matches as long as one of `lengths`. */
export class PeerTable extends Table {
  constructor(port, lengths) {
    super(port);
    this.lengths = lengths;
  }

  async begin() {
    this.length = pick(this.lengths);
    this.moves = 0;
    const settings = { numPlayers: SEATS.length, setupData: { moves: this.length } };
    this.id = (await this.connection.post(`${LOBBY}/create`, {}, settings)).matchID;
    // All join before any connects: on PostgreSQL a connection can overwrite a later join.
    this.credentials = [];
    for (const seat of SEATS) {
      const player = { playerID: String(seat), playerName: `Player ${seat}` };
      const joined = await this.connection.post(`${LOBBY}/${this.id}/join`, {}, player);
      this.credentials.push(joined.playerCredentials);
    }
    await this.listen((seat) =>
      openWebSocket(this.port, SOCKET_PATH, (packet) => this.#receive(seat, packet)),
    );
  }

  async move() {
    const milliseconds = await super.move();
    this.moves += 1;
    if (this.over && !this.latest[0].includes("gameover")) throw new Error("A move was refused.");
    return milliseconds;
  }

  send() {
    const seat = this.moves % SEATS.length;
    const playerID = String(seat);
    const args = [pick([0, 1, 2]), (seat + pick([1, 2, 3])) % SEATS.length];
    const payload = { type: "play", args, playerID, credentials: this.credentials[seat] };
    this.#emit(seat, "update", { type: "MAKE_MOVE", payload }, this.moves, this.id, playerID);
  }

  get over() {
    return this.moves === this.length;
  }

  #receive(seat, packet) {
    if (packet.startsWith(PRESENCE)) return;
    if (packet.startsWith(EVENT)) this.hear(seat, packet);
    else if (packet === PING) this.channels[seat].send(PONG);
    else if (packet.startsWith(OPEN)) this.channels[seat].send(CONNECT);
    else if (packet.startsWith(CONNECT)) this.#sync(seat);
    else throw new Error(`Seat ${seat} got an unknown packet: ${packet}`);
  }

  #sync(seat) {
    this.#emit(seat, "sync", this.id, String(seat), this.credentials[seat], SEATS.length);
  }

  #emit(seat, ...event) {
    this.channels[seat].send(EVENT + JSON.stringify(event));
  }
}
