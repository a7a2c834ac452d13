import { heading, link } from "../core/controls.js";
import { html, nothing } from "../core/page.js";
import { games, withCompany } from "../games.js";
import { t } from "../words/index.js";
import { codeForm } from "./room.js";

/** @type {OpenScreen} */
export const openHome = () => ({
  title: () => "",
  draw: () =>
    html`<div class="home">
      ${heading(t.welcome)} ${codeForm()}
      <div class="boxes">${games.map(drawBox)}</div>
      <p class="elsewhere">
        ${link(t.publicTables, "/public", "button quiet")}
        ${link(t.ratings.leaderboard, "/leaderboard", "button quiet")}
        ${link(t.tournaments.title, "/tournaments", "button quiet")}
      </p>
      <p class="promise">${t.promise}</p>
    </div>`,
});

/** @param {Game} game */
export const drawLid = (game) =>
  html`<div class="lid ${game.look}" aria-hidden="true">${game.lid()}</div>`;

/** @param {Game} game */
const drawBox = (game) =>
  html`<section class="box paper" aria-label=${game.name}>
    ${drawLid(game)}
    <h2>${game.name} <small>${t.players(game.seat_counts)}</small></h2>
    <p>${game.pitch()}</p>
    <div class="ways">
      ${game.min_seats === 1 ? link(t.ways.alone, `/new/${game.id}/alone`, "button primary") : nothing}
      ${withCompany(game).length ? drawWaysWithCompany(game) : nothing}
      ${link(t.rules, `/rules/${game.id}`, "button quiet")}
    </div>
  </section>`;

/** @param {Game} game */
const drawWaysWithCompany = (game) =>
  html`${link(t.ways.bot, `/new/${game.id}/bot`, "button primary")}
  ${link(t.seek.open, `/seek/${game.id}`)} ${link(t.ways.online, `/new/${game.id}/online`)}
  ${link(t.ways.local, `/new/${game.id}/local`)}`;
