import { tournamentName } from "../competition/rounds.js";
import { speech } from "../core/drawings.js";
import { nameAt } from "../core/names.js";
import { html, nothing } from "../core/page.js";
import { gameName } from "../games.js";
import { drawClock } from "../match/clock.js";
import { headline, isOver } from "../match/headline.js";
import { fateOf, yetToAnswer } from "../match/invitation.js";
import { waitsForMe } from "../me/news.js";
import { currentPlayer, nameOf, seatsOf } from "../me/players.js";
import { hasUnread } from "../talk/unread.js";
import { dated, t } from "../words/index.js";

/** @param {Summary | View} match */
export const timeOf = (match) => match.ended_at ?? match.started_at ?? match.created_at;

/**
 * @param {string} title @param {(Summary | View)[]} matches
 * @param {Map<string, string>} [invitees] the names of those who may be yet to answer, by id
 */
export const drawMatches = (title, matches, invitees = new Map()) =>
  matches.length
    ? html`<h2>${title}</h2>
        <ul class="matches">
          ${matches.map((match) => drawMatch(match, invitees))}
        </ul>`
    : nothing;

const drawUnread = () => html`<span role="img" aria-label=${t.talk.hasNew}>${speech}</span>`;

/** @param {Summary | View} match @param {Map<string, string>} invitees */
function drawMatch(match, invitees) {
  const mine = seatsOf(match, currentPlayer());
  const you = mine.length === 1 ? (mine[0] ?? null) : null;
  const names = match.seats.map(({ seat }) => (seat === you ? t.you : nameAt(match, seat)));
  names.push(...yetToAnswer(match).map((id) => (id === currentPlayer()?.id ? t.you : (invitees.get(id) ?? nameOf(id)))));
  const isOut = !isOver(match) && mine.length && !mine.some((seat) => match.seats[seat]?.in_play) && match.started_at;
  const neverStarted = isOver(match) && !match.started_at && !match.voided;
  const state = isOut ? t.youAreOut : (neverStarted && fateOf(match)) || headline(match, you);
  return html`<li>
    <a href="#/match/${match.id}" class=${waitsForMe(match) ? "awaited" : ""}>
      <strong><bdi>${(!invitees.size && tournamentName(match)) || gameName(match.game)}</bdi>${hasUnread(match) ? drawUnread() : nothing}</strong>
      <span class="state">${state}</span>
      <span class="names">${names.map((name, at) => html`${at ? " · " : ""}<bdi>${name}</bdi>`)}</span>
      ${match.deadline && !isOut ? drawClock(match) : html`<time datetime=${timeOf(match)}>${dated(timeOf(match))}</time>`}
    </a>
  </li>`;
}
