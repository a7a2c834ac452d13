// From entries to a view, knowing none of the rules: the match's own events here, and each game's in its module.
import { foldCazador } from "./cazador.js";
import { pick } from "./fields.js";
import { foldPlaga } from "./plaga.js";

/** @import {Entry, RebuiltView} from "../../shapes.js" */
/** @import {Fields} from "./fields.js" */

const TABLES = new Map([
  ["plaga", foldPlaga],
  ["cazador", foldCazador],
]);

/**
 * The view after these entries, which start at version 1 and are as that seat was sent them.
 * The `table` of any game but PLAGA and CAZADOR stays `null`.
 * @param {readonly Entry[]} entries
 * @param {number | string | null} [you] a seat as it is numbered by then, a player's id, or a spectator
 * @returns {RebuiltView}
 */
export function rebuild(entries, you = null) {
  if (!entries.length) throw new RangeError("There are no entries.");
  const view = [...viewsOf(entries, you)].at(-1);
  if (typeof you === "number" && view?.you === null) throw new RangeError(`There is no seat ${you}.`);
  return /** @type {RebuiltView} */ (structuredClone(view));
}

/** The one view, as each entry leaves it. @param {readonly Entry[]} entries @param {number | string | null} you */
export function* viewsOf(entries, you) {
  if (entries.some(({ version }, place) => version !== place + 1)) {
    throw new RangeError("The entries must start at version 1, with none left out.");
  }
  /** @type {Fields} */
  const view = { host: null, seats: [], awaiting: [], deadline: null, window: null, table: null, result: null };
  /** Those who resigned, in order. @type {number[]} */
  const gone = [];
  for (const entry of entries) {
    for (const event of entry.events) {
      if (event.type.includes(".")) TABLES.get(view.game)?.(view, event);
      else foldMatch(view, entry, event, gone);
      // Seats are renumbered up to the start, and only then is there a hand.
      view.you = seatOf(view.seats, you);
    }
    yield Object.assign(view, pick(entry, "version", "hash"));
  }
}

/** A player who holds several seats is a spectator. @param {Fields[]} seats @param {number | string | null} you */
function seatOf(seats, you) {
  const held = seats.filter(({ seat, player_id }) => you !== null && [seat, player_id].includes(you));
  return held.length === 1 ? held[0]?.seat : null;
}

/** @param {Fields[]} seats */
const renumbered = (seats) => seats.map((each, seat) => ({ ...each, seat }));

/** @param {Fields} view @param {Entry} entry @param {Fields} event @param {number[]} gone */
function foldMatch(view, { at, events }, event, gone) {
  const set = (/** @type {Fields} */ fields) => Object.assign(view, fields);
  switch (event.type) {
    case "match_created":
      set({ id: event.match_id, options: event.options_summary, status: "lobby", voided: false });
      set({ created_at: at, started_at: null, ended_at: null });
      set({ tag: null, rated: false, signed: false, tournament_id: null, round: null });
      set(pick(event, "game", "rules_version", "commitment", "public", "turn_seconds"));
      return set(pick(event, "tag", "rated", "signed", "tournament_id", "round"));
    case "seat_taken": {
      const seat = { in_play: true, team: null, left_by: null, key: null };
      view.seats.push({ ...seat, ...pick(event, "seat", "name", "player_id", "bot", "key") });
      return set({ host: event.host });
    }
    case "seat_left":
      view.seats.splice(event.seat, 1);
      return set({ seats: renumbered(view.seats), host: event.host });
    case "match_started":
      if (event.order) view.seats = renumbered(event.order.map((/** @type {number} */ old) => view.seats[old]));
      for (const seat of view.seats) seat.team = event.teams?.[seat.seat] ?? null;
      return set({ status: "playing", started_at: at });
    case "seats_awaited":
      return set({ awaiting: event.seats, deadline: event.deadline, window: event.window ?? null });
    case "seat_resigned":
      gone.push(event.seat);
      return Object.assign(view.seats[event.seat], {
        in_play: false,
        left_by: events[0]?.type === "seat_timed_out" ? "timed_out" : "resigned",
      });
    case "match_ended":
      set({ status: event.status, ended_at: at, awaiting: [], deadline: null, window: null });
      set({ result: { ...implied(event.result.winner, view.seats, gone), ...event.result } });
      view.result.draw ??= event.status === "finished" && event.result.winner === null && event.result.reason !== "last_standing";
      return set({ voided: event.status === "abandoned" && event.result.reason === "voided" });
  }
}

/** The fields of a result that match version 1 does not record. @param {number | null} winner @param {Fields[]} seats @param {number[]} gone */
function implied(winner, seats, gone) {
  if (winner === null) return { winners: [], ranks: null, scores: null };
  const others = [...seats.keys()].filter((seat) => seat !== winner && !gone.includes(seat));
  const places = [[winner], others, ...gone.map((seat) => [seat]).reverse()].filter((place) => place.length);
  const ranks = seats.map((_, seat) => places.findIndex((place) => place.includes(seat)) + 1);
  return { winners: [winner], ranks, scores: null };
}
