// One entry can roll a duel, settle it and open the next, so no view ever shows how it ended.
// That picture is made here, from the view before and the entry's events.

/** @param {View} view */
export const tableIn = (view) => /** @type {Schema["CazadorTable"]} */ (view.table);

/** The table as it stood when this moment's duel was settled, if one was. @param {Moment} moment */
export function settledDuel({ view, before, entry }) {
  if (!entry || !before?.table) return null;
  const { attacker, seats, stat } = tableIn(before);
  const table = structuredClone({ ...tableIn(view), attacker, seats, stat });
  for (const event of entry.events) {
    if (event.type === "cazador.duel_settled") {
      table.seats.forEach((side, seat) => {
        side.defeats = event.defeats[seat] ?? side.defeats;
        side.cards = tableIn(view).seats[seat]?.cards ?? side.cards;
      });
      return { table, settled: event };
    }
    if (event.type === "cazador.attack_chosen") table.stat = event.stat;
    const side = "seat" in event && event.seat !== null ? table.seats[event.seat] : undefined;
    if (side && "dice" in event) side.dice = event.dice;
    if (side && "fighter" in event) side.fighter = event.fighter;
  }
  return null;
}

/** The story has a sentence for each event of the next duel but the opening of a phase. @param {Moment} moment */
export function sentencesAhead({ entry }) {
  const types = entry?.events.map(({ type }) => type) ?? [];
  const next = types.indexOf("cazador.duel_started", types.indexOf("cazador.duel_settled"));
  return next < 0 ? 0 : types.slice(next).filter((type) => type.startsWith("cazador.") && type !== "cazador.phase_opened").length;
}
