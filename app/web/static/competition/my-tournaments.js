// The tournaments that I am in, on every screen. No stream tells of a bye, a removal or the end.
import { noteTold, toldOf } from "../calls/told.js";
import { link } from "../core/controls.js";
import { plainName } from "../core/names.js";
import { every } from "../core/persistence.js";
import { as } from "../core/server.js";
import { onNews } from "../me/news.js";
import { currentPlayer } from "../me/players.js";
import { t } from "../words/index.js";

const LOOK_AGAIN_MS = 15_000;
const LATEST = 20;

/** @type {Map<string, Tournament>} */
const mine = new Map();

/** @param {Tournament} tournament */
export const isOn = ({ status }) => status === "open" || status === "playing";

/** @param {Tournament} tournament */
export const myStanding = ({ standings }) => standings.find(({ player_id }) => player_id === currentPlayer()?.id);

/** @param {Tournament} tournament @returns {Tournament["status"] | "out"} */
function stageOf(tournament) {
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
  signal.addEventListener("abort", () => mine.clear());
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
      mine.set(each.id, each);
      if (!toldOf(each.id)) noteTold(each.id, stageOf(each));
    }
  }

  const look = every(LOOK_AGAIN_MS, read, signal);
  look();
  onNews((matches) => {
    for (const { tournament_id, status } of matches) {
      if (!tournament_id || status === "playing") continue;
      // Its invitation has said that it started.
      if (status === "lobby") noteTold(tournament_id, "playing");
      mayHaveChanged = true;
      look();
    }
  }, signal);
}

/** @returns {Call[]} */
export const tournamentCalls = () =>
  [...mine.values()].flatMap((tournament) => {
    const [{ id, standings }, stage, words] = [tournament, stageOf(tournament), t.tournaments];
    if (stage === "open") return [];
    const rank = stage === "finished" && myStanding(tournament)?.rank;
    return {
      subject: id,
      stage,
      text: words.news[stage](plainName(tournament.name)),
      detail: rank ? words.yourPlace(rank, standings.length) : "",
      ways: link(words.standings, `/tournament/${id}`, "button primary"),
    };
  });
