// The leaderboard, and a player's page, from which to challenge them.
import { choice, form, heading, link, submitButton } from "../core/controls.js";
import { Pages } from "../core/lists.js";
import { namesApart, plainName } from "../core/names.js";
import { goInstead, html, nothing } from "../core/page.js";
import { as } from "../core/server.js";
import { contests, gameCalled, withCompany } from "../games.js";
import { CLOCKS, USUAL_CLOCK, clockField } from "../match/clock.js";
import { clockSettings, create, enter } from "../match/entering.js";
import { asPlayer, currentPlayer } from "../me/players.js";
import { aboutSomeone } from "../talk/people.js";
import { t } from "../words/index.js";
import { drawRating, drawRatings } from "./rating.js";

/**
 * @template {{player_id: string, name: string}} Row
 * @param {readonly Row[]} rows @param {string[]} titles of the figures
 * @param {(row: Row, at: number) => [rank: number, ...figures: Drawing[]]} cells
 * @param {(row: Row) => string} [remark]
 */
export function drawRanking(rows, titles, cells, remark) {
  const names = namesApart(rows);
  /** @param {Row} row @param {number} at */
  function drawRow(row, at) {
    const [rank, ...figures] = cells(row, at);
    const own = row.player_id === currentPlayer()?.id;
    const remarks = [own && t.you, remark?.(row)].filter(Boolean).join(" · ");
    return html`<tr class=${own ? "own" : ""}>
      <td>${rank}</td>
      <th scope="row">
        ${link(names[at], `/player/${row.player_id}`, "")} ${remarks ? html`<small>${remarks}</small>` : nothing}
      </th>
      ${figures.map((figure) => html`<td>${figure}</td>`)}
    </tr>`;
  }
  return html`<table class="ranking">
    <thead>
      <tr>
        ${["#", t.ratings.player, ...titles].map((title) => html`<th scope="col">${title}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows.map(drawRow)}
    </tbody>
  </table>`;
}

/** @type {FetchScreen} */
export async function openLeaderboard(gameId = contests()[0]?.id ?? "") {
  const game = gameCalled(gameId);
  const board = await new Pages((cursor) =>
    as(null).request("GET", "/v1/games/{game}/leaderboard", { game: game.id, cursor }),
  ).read();
  /** @param {Game} each */
  const tab = ({ id, name }) =>
    html`<a class="button" href="#/leaderboard/${id}" aria-current=${id === game.id}>${name}</a>`;
  return {
    title: () => t.ratings.leaderboard,
    draw: () =>
      html`<section class="paper narrow">
        ${heading(t.ratings.leaderboard)}
        <div class="row">${contests().map(tab)}</div>
        ${board.items.length
          ? drawRanking(board.items, [t.ratings.played, t.ratings.rating], (row, at) => [
              at + 1,
              String(row.matches),
              drawRating(row),
            ])
          : html`<p>${t.ratings.none}</p>`}
        ${board.drawMore()}
        <p class="hint">${t.ratings.whatCounts} ${t.ratings.aboutProvisional}</p>
        ${link(t.seek.open, `/seek/${game.id}`, "button primary")}
      </section>`,
  };
}

/** @type {FetchScreen} */
export async function openPlayer(id = "") {
  if (id === currentPlayer()?.id) return goInstead("/me");
  const rival = await as(null).request("GET", "/v1/players/{id}", { id });
  const name = plainName(rival.name);

  /** @param {FormData} fields */
  async function challenge(fields) {
    const game = gameCalled(String(fields.get("game")));
    const settings = {
      game: game.id,
      ...clockSettings(Number(fields.get("clock"))),
      invite: [rival.id],
      bots: Array((withCompany(game)[0] ?? 2) - 2).fill("hard"),
    };
    enter(await asPlayer((player) => create(player, settings)));
  }

  return {
    title: () => name,
    draw: () =>
      form(
        "paper narrow",
        challenge,
        html`${heading(name)} ${drawRatings(rival.ratings)}
          <h2>${t.challengeThem}</h2>
          <div class="fields">${gameField()} ${clockField(CLOCKS, USUAL_CLOCK)}</div>
          ${submitButton(t.challenge)}
          ${currentPlayer() ? aboutSomeone(t.talk.blockThem(name), { id: rival.id, name }, { kind: "button quiet" }) : nothing}`,
      ),
  };
}

export const gameField = () =>
  choice(
    t.game,
    "game",
    contests().map(({ id, name }) => [id, name]),
  );
