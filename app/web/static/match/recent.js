// What has happened since a seat last moved.

/** Enough for a round of any table that fits a screen. */
export const ENTRIES_KEPT = 60;

/** @param {Entry} entry */
export const isTheDeal = ({ events }) => events.some(({ type }) => type === "match_started");

/**
 * The entries after that seat's own last one, up to a version. For nobody's seat, the last alone.
 * @param {Entry[]} entries @param {number | null} seat @param {number} version
 */
export function recentTo(entries, seat, version) {
  const past = entries.slice(-ENTRIES_KEPT).filter((entry) => entry.version <= version);
  /** @param {Entry} entry */
  const wasSeen = (entry) => isTheDeal(entry) || (entry.seat === seat && entry.by === "player");
  const unseen = past.slice(past.map(wasSeen).lastIndexOf(true) + 1);
  return seat === null ? unseen.slice(-1) : unseen;
}

/** How often in a row the seat has run out of time. @param {Entry[]} recent @param {number | null} seat */
export const timeoutsOf = (recent, seat) =>
  recent
    .flatMap(({ events }) => events)
    .filter((event) => event.type === "seat_timed_out")
    .filter((event) => event.seat === seat)
    .at(-1)?.timeouts ?? 0;

/** The spots that cards have come to or left. @param {Flight[]} flights */
export const spotsOf = (flights) => new Set(flights.flatMap(({ from, to }) => [from, to]));
