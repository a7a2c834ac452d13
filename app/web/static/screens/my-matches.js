import { drawPushOffer } from "../alerts/push.js";
import { drawCall } from "../calls/call.js";
import { calls } from "../calls/index.js";
import { invitationCall } from "../calls/invitations.js";
import { heading, link } from "../core/controls.js";
import { Pages } from "../core/lists.js";
import { isErased, nameAt, namesApart } from "../core/names.js";
import { html, nothing } from "../core/page.js";
import { as } from "../core/server.js";
import { isOver } from "../match/headline.js";
import { inviterOf } from "../match/invitation.js";
import { awaitingMe, invitations, myMatches, waitsForMe } from "../me/news.js";
import { currentPlayer, lostPlayer, seatedPlayer, seatsOf } from "../me/players.js";
import { aboutSomeone } from "../talk/people.js";
import { t } from "../words/index.js";
import { drawMatches, timeOf } from "./match-list.js";

const RIVALS_SHOWN = 8;

/** @type {FetchScreen} */
export async function openMyMatches() {
  const player = currentPlayer();
  // The stream brings every match that is not over, and pages bring the rest.
  const paged = player && (await new Pages((cursor) => as(player).request("GET", "/v1/players/me/matches", { cursor })).read());

  function latest() {
    const versions = [...(paged?.items ?? []), ...myMatches.values()].sort((a, b) => a.version - b.version);
    const matches = [...new Map(versions.map((match) => [match.id, match])).values()];
    return matches.filter(seatedPlayer).sort((a, b) => timeOf(b).localeCompare(timeOf(a)));
  }

  function draw() {
    const matches = latest();
    const urgent = awaitingMe(matches);
    const underWay = matches.filter((match) => !isDoneWith(match) && !waitsForMe(match));
    const isListed = (/** @type {string} */ id) => invitations.has(id) || [...urgent, ...underWay].some((match) => match.id === id);
    return html`<section class="paper narrow">
      ${heading(t.myMatches)} ${[...invitations.values()].map(drawInvitation)}
      ${drawMatches(t.yourTurn, urgent)} ${calls().map((call) => (isListed(call.subject) ? nothing : drawCall(call)))}
      ${drawMatches(t.underWay, underWay)} ${matches.length || lostPlayer() ? nothing : html`<p>${t.noMatches}</p>`}
      ${urgent.length || underWay.length ? drawPushOffer() : nothing}
      ${link(t.newMatch, "/", "button primary")} ${drawRivals(matches)}
      ${drawMatches(t.over, matches.filter(isDoneWith))} ${paged?.drawMore()}
    </section>`;
  }

  return { title: () => t.myMatches, hushes: () => true, draw };
}

/** @param {Summary} match */
function drawInvitation(match) {
  const [id, name] = [inviterOf(match), nameAt(match, 0)];
  return [drawCall(invitationCall(match), false), id ? aboutSomeone(t.talk.blockThem(name), { id, name }, { kind: "button quiet aside" }) : nothing];
}

/** @param {Summary | View} match */
const isDoneWith = (match) =>
  isOver(match) || (match.status === "playing" && !seatsOf(match, currentPlayer()).some((seat) => match.seats[seat]?.in_play));

/** @param {(Summary | View)[]} matches the latest first */
function drawRivals(matches) {
  const known = new Set([currentPlayer()?.id]);
  const rivals = [];
  for (const { player_id, name } of matches.flatMap(({ seats, started_at }) => (started_at ? seats : []))) {
    if (!player_id || isErased(player_id) || known.has(player_id)) continue;
    known.add(player_id);
    if (rivals.length < RIVALS_SHOWN) rivals.push({ player_id, name });
  }
  if (!rivals.length) return nothing;
  const names = namesApart(rivals);
  return html`<h2>${t.challengeSomeone}</h2>
    <div class="row rivals-met">
      ${rivals.map(({ player_id }, at) => link(names[at], `/player/${player_id}`))}
    </div>`;
}
