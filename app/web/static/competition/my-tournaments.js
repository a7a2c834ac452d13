// The tournaments that I am in, on every screen. No stream tells of a bye, a removal or the end.
import { noteTold, toldOf } from "../calls/told.js";
import { link } from "../core/controls.js";
import { plainName } from "../core/names.js";
import { every } from "../core/persistence.js";
import { as } from "../core/server.js";
import { onNews } from "../me/news.js";
import { currentPlayer } from "../me/players.js";
import { t } from "../words/index.js";
import { Ledger, inWords, namesIn } from "./ledger.js";

const LOOK_AGAIN_MS = 15_000;
const LATEST = 20;

/** @type {Map<string, Tournament>} */
const mine = new Map();
/** A log may be long, so it is read only to explain what no invitation has told. @type {Map<string, Ledger>} */
const ledgers = new Map();

/** @param {Tournament} tournament */
export const isOn = ({ status }) => status === "open" || status === "playing";

/** @param {Tournament} tournament */
export const myStanding = ({ standings }) => standings.find(({ player_id }) => player_id === currentPlayer()?.id);

/** @param {Tournament} tournament */
const stageOf = (tournament) => (stateOf(tournament) === "playing" ? `round ${tournament.round}` : stateOf(tournament));

/** @param {Tournament} tournament @returns {Tournament["status"] | "out"} */
function stateOf(tournament) {
  const standing = myStanding(tournament);
  const isOut = standing ? standing.withdrawn : tournament.creator_id !== currentPlayer()?.id;
  return isOn(tournament) && isOut ? "out" : tournament.status;
}

/** For the screen that shows it. @param {Tournament} tournament */
export function noteSeen(tournament) {
  const isMine = myStanding(tournament) || tournament.creator_id === currentPlayer()?.id;
  if (isMine) mine.set(tournament.id, tournament);
  else mine.delete(tournament.id);
  if (isMine) noteTold(tournament.id, stageOf(tournament));
}

/** @type {Follower} */
export function followTournaments(player, signal) {
  signal.addEventListener("abort", () => [mine, ledgers].forEach((each) => each.clear()));
  const me = as(player, { signal });
  let mayHaveChanged = true;

  async function read() {
    const going = [...mine.values()].filter((each) => isOn(each) && (myStanding(each) || stageOf(each) !== "out"));
    if (!mayHaveChanged && !going.length) return;
    const { items } = await me.request("GET", "/v1/players/me/tournaments", { limit: LATEST });
    mayHaveChanged = false;
    for (const { id } of going.filter(({ id }) => !items.some((each) => each.id === id))) {
      items.push(await me.request("GET", "/v1/tournaments/{id}", { id }));
    }
    for (const each of items) {
      if (!toldOf(each.id)) noteTold(each.id, stageOf(each));
      if (each.status === "playing" && toldOf(each.id) !== stageOf(each)) {
        const ledger = ledgers.get(each.id) ?? new Ledger(each.id, { signal });
        ledgers.set(each.id, ledger);
        await ledger.read();
      }
      mine.set(each.id, each);
    }
  }

  const look = every(LOOK_AGAIN_MS, read, signal);
  look();
  onNews((matches) => {
    for (const { tournament_id, status, round } of matches) {
      if (!tournament_id || status === "playing") continue;
      // Its invitation has told of the round.
      if (status === "lobby") noteTold(tournament_id, `round ${round}`);
      mayHaveChanged = true;
      look();
    }
  }, signal);
}

/** @returns {Call[]} */
export const tournamentCalls = () =>
  [...mine.values()].flatMap((tournament) => {
    const [{ id, name }, state, detail] = [tournament, stateOf(tournament), whatItMeans(tournament)];
    // A later round is news only to one who has no match in it.
    if (state === "open" || (state === "playing" && !detail && toldOf(id) !== "open")) return [];
    const ways = link(t.tournaments.standings, `/tournament/${id}`, "button primary");
    return { subject: id, stage: stageOf(tournament), text: t.tournaments.news[state](plainName(name)), detail, ways };
  });

/** For me. @param {Tournament} tournament */
function whatItMeans(tournament) {
  const [{ id, round, rounds, standings }, words, standing] = [tournament, t.tournaments, myStanding(tournament)];
  const ledger = ledgers.get(id);
  switch (stateOf(tournament)) {
    case "finished":
      return standing ? words.yourPlace(standing.rank, standings.length) : "";
    case "out": {
      const out = ledger?.accountOf(standing?.player_id)?.out;
      return out ? words.youAreOut[out] : "";
    }
    case "playing": {
      const line = ledger?.unplayed(standing?.player_id, round);
      return line ? `${words.round(round, rounds ?? 0)} · ${inWords(line, namesIn(tournament))}. ${line.points ? words.youGetThePoint : ""}` : "";
    }
  }
  return "";
}
