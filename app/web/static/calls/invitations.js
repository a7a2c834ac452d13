// Challenges, rematches, a seek's pairing and a tournament's round.
import { roundOf, tournamentName } from "../competition/rounds.js";
import { seeks } from "../competition/seeking.js";
import { confirmed } from "../core/confirming.js";
import { button, link } from "../core/controls.js";
import { lookup } from "../core/lookups.js";
import { nameAt } from "../core/names.js";
import { html } from "../core/page.js";
import { shrug } from "../core/persistence.js";
import { Problem, as, lastingly } from "../core/server.js";
import { gameName } from "../games.js";
import { clockSetting } from "../match/clock.js";
import { enter } from "../match/entering.js";
import { fateOf, insteadOf, isPairing, othersIn, termsOf } from "../match/invitation.js";
import { invitations, lapsedInvitations, myMatches } from "../me/news.js";
import { asPlayer, seatedPlayer } from "../me/players.js";
import { t } from "../words/index.js";

/** Of one that closed while the page was away, the stream has only how it stood before. */
const asItClosed = lookup((id) => lastingly().match(id).view());

/** @returns {Call[]} */
export const invitationCalls = () => [
  ...[...invitations.values()].map(invitationCall),
  ...[...lapsedInvitations.values()]
    .filter((match) => !myMatches.has(match.id) && !seatedPlayer(match) && !wasTriedAgain(match))
    .map((match) => lapsedCall(match.result ? match : (asItClosed(match.id) ?? match))),
];

/** One that never started is old news once a seek, or the same people, have tried again. @param {Summary | View} match */
export const wasTriedAgain = (match) =>
  !match.tournament_id &&
  [...invitations.values(), ...lapsedInvitations.values(), ...myMatches.values()].some(
    (later) => later.created_at > match.created_at && (isPairing(match) ? isPairing(later) : othersIn(later) === othersIn(match)),
  );

/** @param {Summary} match @returns {Call} */
export function invitationCall(match) {
  const terms = [match.host !== null && t.calls.untilItStarts, tournamentName(match), gameName(match.game), clockSetting(match.turn_seconds), match.rated && t.calls.rated];
  return {
    subject: match.id,
    stage: "invited",
    text: offer(match),
    detail: terms.filter(Boolean).join(" · "),
    until: termsOf(match)?.until,
    toDo: t.calls.toJoin,
    ways: drawAnswers(match),
  };
}

/** @param {Summary} match */
function offer(match) {
  const others = othersIn(match);
  if (match.host !== null) return t.wantsARematch(nameAt(match, match.host));
  if (roomReplacedBy(match)) return `${t.hasMovedOn(nameAt(match, 0))} ${t.calls.leavesTheRoom}`;
  if (match.tournament_id) return t.calls.youPlay(roundOf(match), others);
  if (isPairing(match)) return match.rated ? t.calls.rivalFound(others) : t.calls.botsInstead;
  return t.calls.awaitsYou(others);
}

/** @param {Summary | View} match @returns {Call} */
const lapsedCall = (match) => ({
  subject: match.id,
  stage: "over",
  text: t.calls.lapsed(othersIn(match)),
  detail: match.result ? fateOf(match) : "",
  at: match.ended_at ?? match.started_at ?? match.created_at,
  ways: isPairing(match) && !seeks.has(match.game) ? link(t.seek.again, `/seek/${match.game}`, "button primary") : undefined,
});

/** @param {Summary} match */
export function drawAnswers(match) {
  const { id, tournament_id } = match;
  const decline = () => answer(id, (player) => as(player).decline(id));
  const cost = html`<p>${t.tournaments.decliningCosts}</p>`;
  return html`${button(t.accept, () => join(match), { kind: "button primary", about: id })}
  ${tournament_id
    ? confirmed(t.decline, cost, decline, { yes: t.tournaments.yesGiveUp, no: t.goBack, about: id })
    : button(t.decline, decline, { about: id })}`;
}

/** @param {Summary} match */
const roomReplacedBy = ({ tag }) =>
  [...myMatches.values()].find((room) => room.status === "lobby" && tag === insteadOf(room) && seatedPlayer(room));

/** @param {Summary} match */
export async function join(match) {
  const [room, lobby] = [roomReplacedBy(match), await accept(match.id)];
  if (room) await asPlayer((player) => as(player).match(room.id).send({ type: "leave" })).catch(shrug);
  enter(lobby);
}

/** @param {string} id */
export const accept = async (id) => (await answer(id, (player) => as(player).accept(id))).opening;

/** @template T @param {string} id @param {(player: Player) => Promise<T>} send */
async function answer(id, send) {
  const answered = await asPlayer(send).catch((error) => {
    if (error instanceof Problem && !error.passing && error.status !== 429) invitations.delete(id);
    throw error;
  });
  invitations.delete(id);
  lapsedInvitations.delete(id);
  return answered;
}
