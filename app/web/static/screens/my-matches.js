import * as api from "../core/api.js";
import { button, heading } from "../core/controls.js";
import { html, nothing } from "../core/page.js";
import { knownPlayers, unlessForgotten } from "../core/players.js";
import { games } from "../games.js";
import { headline } from "../match/headline.js";
import { t } from "../words/index.js";

/** @typedef {Answer<"/v1/players/me/matches", "get">["items"][number]} MyMatch */

export async function openMyMatches() {
  /** @type {MyMatch[]} */
  const matches = [];
  /** The players with pages left to read. @type {Map<Player, string | null>} */
  const cursors = new Map(knownPlayers().map((player) => [player, null]));

  async function readMore() {
    for (const [player, cursor] of [...cursors]) {
      const page = await unlessForgotten(player, () => api.myMatches(player, cursor));
      matches.push(...(page?.items ?? []));
      if (page?.next) cursors.set(player, page.next);
      else cursors.delete(player);
    }
  }

  await readMore();
  return {
    title: () => t.myMatches,
    draw: () =>
      html`<section class="paper narrow">
        ${heading(t.myMatches)}
        ${matches.length
          ? html`<ul class="matches">
              ${matches.map(drawMatch)}
            </ul>`
          : html`<p>${t.noMatches}</p>`}
        ${cursors.size ? button(t.more, readMore) : nothing}
        <a class="button primary" href="#/">${t.newMatch}</a>
      </section>`,
  };
}

/** @param {MyMatch} match */
function drawMatch(match) {
  const game = games.find(({ id }) => id === match.game);
  if (!game) return nothing;
  const myTurn = match.my_seats.some((seat) => match.awaiting.includes(seat));
  const you = match.my_seats.length === 1 ? (match.my_seats[0] ?? null) : null;
  return html`<li>
    <a href="#/match/${match.id}" class=${myTurn ? "awaited" : ""}>
      <strong>${game.name}</strong>
      <span class="state">${headline(match, you)}</span>
      <span class="names">
        ${match.seats.map(({ name }, seat) => html`${seat ? " · " : ""}<bdi>${name}</bdi>`)}
      </span>
    </a>
  </li>`;
}
