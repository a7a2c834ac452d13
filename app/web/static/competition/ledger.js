// Where each of a tournament's points came from, by its log.
import { nameFor } from "../core/names.js";
import { as } from "../core/server.js";
import { t } from "../words/index.js";

/**
 * @typedef {object} Line
 * @property {number} round
 * @property {"match" | "absent" | "walkover" | "voided" | "bye" | "byesLost" | "forfeit"} kind
 * @property {number} points
 * @property {string[]} rivals their ids
 * @property {string} [match]
 */

/** @typedef {{id: string, lines: Line[], out: "" | "withdrew" | "absent" | "removed"}} Account */

/** By id. @param {Tournament} tournament */
export const namesIn = ({ standings }) => new Map(standings.map((row) => [row.player_id, nameFor(row)]));

/** @param {Line} line @param {Map<string, string>} names */
export const inWords = ({ kind, rivals }, names) => t.tournaments.lines[kind](t.list(rivals.map((id) => names.get(id) ?? t.someone)));

export class Ledger {
  /** By entrant's number. @type {Account[]} */
  #accounts = [];
  /** By match. @type {Map<string, number>} */
  #rounds = new Map();
  #round = 0;
  #version = 0;
  /** Of the last page, which may have grown since. @type {string | null} */
  #cursor = null;
  /** @type {Schema["TournamentTerms"] | undefined} */
  terms;

  /** @param {string} id @param {{signal?: AbortSignal}} [options] */
  constructor(id, options) {
    this.id = id;
    this.server = as(null, options);
  }

  /** @param {string | undefined} playerId */
  accountOf(playerId) {
    return this.#accounts.find(({ id }) => id === playerId);
  }

  /** Its bye or forfeit of that round. @param {string | undefined} playerId @param {number} round */
  unplayed(playerId, round) {
    return this.accountOf(playerId)?.lines.find((line) => line.round === round && ["bye", "forfeit"].includes(line.kind));
  }

  /** Reads what is new. */
  async read() {
    for (;;) {
      const asking = { id: this.id, cursor: this.#cursor, limit: 200 };
      const { items, next } = await this.server.request("GET", "/v1/tournaments/{id}/log", asking);
      for (const { version, event } of items.filter(({ version }) => version > this.#version)) {
        this.#version = version;
        this.#take(event);
      }
      if (!next) return;
      this.#cursor = next;
    }
  }

  /** @param {Schema["TournamentEntry"]["event"]} event */
  #take(event) {
    switch (event.type) {
      case "created":
        return (this.terms = event.terms);
      case "entered":
        return this.#accounts.push({ id: event.player_id, lines: [], out: "" });
      case "withdrew":
        if (!this.#round) return this.#accounts.splice(event.entrant, 1);
        return this.#mark(event.entrant, event.by_creator ? "removed" : "withdrew");
      case "returned":
        return this.#mark(event.entrant, "");
      case "started":
        return (this.#round = 1);
      case "round_paired":
        this.#round = event.round;
        for (const { match_id } of event.meetings) this.#rounds.set(match_id, event.round);
        for (const entrant of event.byes) this.#credit(entrant, "bye", this.terms?.format === "swiss" ? 1 : 0);
        return this.#forfeit(event.forfeits, event.round);
      case "match_scored":
      case "score_annulled":
        return this.#score(event);
      case "ended":
        return this.#forfeit(event.forfeits, 0);
    }
  }

  /** @param {Schema["MatchScored"] | Schema["ScoreAnnulled"]} event */
  #score(event) {
    const { match_id: match, entrants } = event.meeting;
    const absent = event.type === "match_scored" ? (event.absent ?? []) : null;
    entrants.forEach((entrant, seat) => {
      const [share = 0, whole = 1] = event.points[seat] ?? [];
      const about = { match, round: this.#rounds.get(match) ?? this.#round, rivals: this.#ids(entrants.filter((each) => each !== entrant)) };
      if (!absent) return this.#credit(entrant, "voided", -share / whole, about);
      if (!absent.includes(entrant)) return this.#credit(entrant, absent.length ? "walkover" : "match", share / whole, about);
      const earlier = [...(this.#accounts[entrant]?.lines ?? [])];
      this.#credit(entrant, "absent", 0, about);
      if (this.#accounts[entrant]?.out !== "removed") this.#mark(entrant, "absent");
      const byes = earlier.reduce((sum, { points }) => sum + points, 0);
      if (byes && earlier.every(({ kind }) => kind === "bye")) this.#credit(entrant, "byesLost", -byes);
    });
  }

  /** @param {Schema["Forfeit"][] | undefined} forfeits @param {number} round 0 for those that were left at the end */
  #forfeit(forfeits = [], round) {
    for (const { winner, absent } of forfeits) this.#credit(winner, "forfeit", 1, { round, rivals: this.#ids([absent]) });
  }

  /** @param {number} entrant @param {Line["kind"]} kind @param {number} points @param {Partial<Line>} [about] */
  #credit(entrant, kind, points, about) {
    this.#accounts[entrant]?.lines.push({ round: this.#round, kind, points, rivals: [], ...about });
  }

  /** @param {number} entrant @param {Account["out"]} out */
  #mark(entrant, out) {
    Object.assign(this.#accounts[entrant] ?? {}, { out });
  }

  /** @param {number[]} entrants */
  #ids(entrants) {
    return entrants.flatMap((entrant) => this.#accounts[entrant]?.id ?? []);
  }
}
