import { nameAt } from "../core/names.js";
import { html, nothing } from "../core/page.js";
import { gameName } from "../games.js";
import { headline } from "../match/headline.js";
import { waitsForMe } from "../me/news.js";
import { seatedPlayer, seatsOf } from "../me/players.js";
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

/** @param {Summary | View} match @param {Map<string, string>} invitees */
function drawMatch(match, invitees) {
  const mine = seatsOf(match, seatedPlayer(match));
  const you = mine.length === 1 ? (mine[0] ?? null) : null;
  const names = match.seats.map(({ seat }) => (seat === you ? t.you : nameAt(match, seat)));
  if ("invited" in match) names.push(...match.invited.flatMap((id) => invitees.get(id) ?? []));
  const voided = "voided" in match && match.voided;
  return html`<li>
    <a href="#/match/${match.id}" class=${waitsForMe(match) ? "awaited" : ""}>
      <strong>${gameName(match.game)}</strong>
      <span class="state">${voided ? t.voided : headline(match, you)}</span>
      <span class="names">${names.map((name, at) => html`${at ? " · " : ""}<bdi>${name}</bdi>`)}</span>
      <time datetime=${timeOf(match)}>${dated(timeOf(match))}</time>
    </a>
  </li>`;
}
