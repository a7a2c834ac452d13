// What a match is in its tournament.
import { lookup } from "../core/lookups.js";
import { plainName } from "../core/names.js";
import { lastingly } from "../core/server.js";
import { t } from "../words/index.js";

const started = lookup(async (id) => {
  const { name, rounds } = await lastingly().request("GET", "/v1/tournaments/{id}", { id });
  return { name: plainName(name), rounds };
});

/** Empty if it has none. @param {Summary | View} match */
export const tournamentName = ({ tournament_id }) => (tournament_id && started(tournament_id)?.name) ?? "";

/** @param {Summary | View} match */
export const roundOf = ({ tournament_id, round }) =>
  t.tournaments.round(round ?? 0, (tournament_id && started(tournament_id)?.rounds) || 0);
