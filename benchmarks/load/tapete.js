import { randomUUID } from "node:crypto";

import { openStream } from "./channels.js";
import { OwnStreams } from "./own-streams.js";
import { pick, SEATS, Table } from "./table.js";

export const isPlay = (move) => move.type === "plaga.play";

/** Creates a player, and gives the headers that its requests carry. */
export async function newPlayer(connection, name) {
  const { token } = await connection.post("/v1/players", {}, { name });
  return { Authorization: `Bearer ${token}` };
}

/** Plays PLAGA through the public API, at random among the `preferred` moves if there are any. */
export class TapeteTable extends Table {
  players = [];
  preferred = isPlay;
  followsPlayers = false;
  #ownStreams;

  async begin() {
    while (this.players.length < SEATS.length) {
      this.players.push(await newPlayer(this.connection, `Player ${this.players.length}`));
    }
    const { id, code } = await this.create({ game: "plaga", public: true });
    this.path = `/v1/matches/${id}`;
    for (const seat of SEATS.slice(1)) await this.join(code, seat);
    await this.command(0, { type: "start", entropy: randomUUID() }, SEATS.length);
    await this.listen((seat) =>
      openStream(this.port, `${this.path}/stream`, this.players[seat], (update) =>
        this.hear(seat, update),
      ),
    );
    this.#look(0);
  }

  create(settings) {
    return this.connection.post("/v1/matches", this.players[0], settings);
  }

  join(code, seat, body = {}) {
    return this.connection.request("POST", `/v1/rooms/${code}/join`, this.players[seat], body);
  }

  async move() {
    const { id, you, version } = this.view;
    if (this.followsPlayers) this.#ownStreams ??= new OwnStreams(this.port, this.players);
    await this.#ownStreams?.reach(id, version);
    const sentAt = performance.now();
    const [heard, heardByAll = sentAt] = await Promise.all([
      super.move(),
      this.#ownStreams?.reach(id, version + 1),
    ]);
    this.#look((you + 1) % SEATS.length);
    if (this.view.version !== version + 1) throw new Error(`${this.path} skipped a version.`);
    return Math.max(heard, heardByAll - sentAt);
  }

  send() {
    const { you, version, legal_moves: moves } = this.view;
    const preferred = moves.filter(this.preferred);
    return this.command(you, pick(preferred.length > 0 ? preferred : moves), version);
  }

  command(seat, command, version) {
    const headers = { ...this.players[seat], "Idempotency-Key": randomUUID() };
    const body = this.body(seat, command, version);
    return this.connection.request("POST", `${this.path}/commands`, headers, body);
  }

  body(seat, command, version) {
    return { command, expected_version: version };
  }

  get over() {
    return this.view.result !== null;
  }

  /** Finds the awaited seat's view. A good guess at the seat leaves three updates unparsed. */
  #look(seat) {
    this.view = JSON.parse(this.latest[seat]).view;
    const [awaited = seat] = this.view.awaiting;
    if (awaited !== seat) this.view = JSON.parse(this.latest[awaited]).view;
  }
}
