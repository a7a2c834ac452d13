// The matches that I sit in: a lobby that waits, a start, my turn and an end.
import { roundOf, tournamentName } from "../competition/rounds.js";
import { link } from "../core/controls.js";
import { redraw } from "../core/page.js";
import { shrug } from "../core/persistence.js";
import { as } from "../core/server.js";
import { gameName } from "../games.js";
import { isFast, isRunningOut } from "../match/clock.js";
import { headline, isOver } from "../match/headline.js";
import { fateOf, othersIn, termsOf } from "../match/invitation.js";
import { missingFrom, namesOfThose } from "../match/missing.js";
import { myMatches, onNews, waitsForMe } from "../me/news.js";
import { currentPlayer, otherPeople, seatedPlayer, seatsOf } from "../me/players.js";
import { t } from "../words/index.js";
import { wasTriedAgain } from "./invitations.js";
import { noteTold, toldOf } from "./told.js";

/** @typedef {Summary | View} Match */

/** @param {Match} match */
const stageOf = (match) => (match.voided ? "voided" : isOver(match) ? "over" : match.status);

/** For the screen that shows it. @param {Match} match */
export function noteSeen(match) {
  if (seatedPlayer(match) || toldOf(match.id)) noteTold(match.id, seatedPlayer(match) ? stageOf(match) : "over");
}

/** @type {Follower} */
export function followMatches(player, signal) {
  const isNew = (/** @type {Match} */ match) => seatedPlayer(match) && !isOver(match) && !toldOf(match.id);
  onNews((matches) => matches.filter(isNew).forEach(noteSeen), signal);
  // The stream opens with those that go on, and not with those that ended while the page was closed.
  as(player, { signal })
    .request("GET", "/v1/players/me/matches")
    .then(({ items }) => items.filter((match) => isOver(match) && toldOf(match.id) && !myMatches.has(match.id)))
    .then((ended) => ended.forEach((match) => myMatches.set(match.id, match)))
    .then(redraw, shrug);
}

/** @returns {Call[]} */
export const matchCalls = () =>
  [...myMatches.values()].flatMap((match) => {
    const said = whatIsNew(match);
    if (!said) return [];
    const terms = match.tournament_id ? [tournamentName(match), roundOf(match)] : [gameName(match.game)];
    const ways = link(isOver(match) ? t.seeIt : t.calls.go, `/match/${match.id}`, "button primary");
    return { subject: match.id, stage: stageOf(match), detail: terms.filter(Boolean).join(" · "), at: match.ended_at, ways, ...said };
  });

/** @param {Match} match @returns {(Partial<Call> & {text: string}) | false} */
function whatIsNew(match) {
  const [me, told] = [currentPlayer(), toldOf(match.id) ?? ""];
  const mine = seatsOf(match, me);
  if (!mine.length) return told.startsWith("lobby") && { text: t.calls.unseated, stage: "over", ways: undefined };
  const hasCompany = match.host === null || otherPeople(match).length > 0;
  if (match.status === "lobby") return (hasCompany || missingFrom(match).some(({ answer }) => answer !== "unable")) && waiting(match, mine);
  // Bots wait for ever.
  if (!hasCompany && !match.turn_seconds) return false;
  if (isOver(match)) {
    if (!told || told === stageOf(match)) return false;
    if (!match.started_at) return !wasTriedAgain(match) && { text: t.calls.neverStarted(othersIn(match)), detail: fateOf(match) };
    return { text: t.calls.ended(othersIn(match), headline(match, mine.length === 1 ? (mine[0] ?? null) : null)) };
  }
  if (waitsForMe(match) && !isFast(match.turn_seconds) && isRunningOut(match)) {
    return { text: t.calls.runningOut(othersIn(match)), stage: `late ${match.version}`, until: match.deadline };
  }
  if (waitsForMe(match)) return { text: t.calls.yourTurn(othersIn(match)), stage: `turn ${match.version}`, until: match.deadline };
  return /^(lobby|invited)/.test(told) && { text: t.calls.started(othersIn(match)) };
}

/** @param {Match} match @param {number[]} mine */
function waiting(match, mine) {
  const [noes, silent] = [t.list(namesOfThose(match, "declined")), t.list(namesOfThose(match, "awaited"))];
  const stage = `lobby ${match.seats.length} ${noes}`;
  if (match.host === null) return { text: t.calls.waitingFor(silent), stage, until: termsOf(match)?.until };
  if (!mine.includes(match.host)) return { text: t.calls.inARoom(othersIn(match)), stage };
  const hasGuests = match.seats.some(({ seat, bot }) => !bot && !mine.includes(seat));
  const state = hasGuests ? t.calls.guestsWait(othersIn(match)) : silent && t.calls.waitingFor(silent);
  return { text: [noes && t.calls.noRematch(noes), state].filter(Boolean).join(" "), stage };
}
