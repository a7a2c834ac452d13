import { Mistake } from "../core/actions.js";
import { form, heading, submitButton } from "../core/controls.js";
import { go, html } from "../core/page.js";
import { games } from "../games.js";
import { t } from "../words/index.js";

/** @type {OpenScreen} */
export const openHome = () => ({
  title: () => "",
  draw: () =>
    html`<div class="home">
      ${heading(t.welcome)}
      ${form(
        "join",
        findRoom,
        html`<label for="code">${t.haveACode}</label>
          <input
            id="code"
            name="code"
            placeholder="ABCD"
            autocapitalize="characters"
            autocomplete="off"
            spellcheck="false"
          />
          ${submitButton(t.join)}`,
      )}
      <div class="boxes">${games.map(drawBox)}</div>
      <p class="promise">${t.promise}</p>
    </div>`,
});

/** @param {FormData} fields */
function findRoom(fields) {
  const code = String(fields.get("code")).trim().toUpperCase();
  if (!/^[A-Z]{4,8}$/.test(code)) throw new Mistake(t.notACode);
  go(`/room/${code}`);
}

/** @param {Game} game */
const drawBox = (game) =>
  html`<section class="box paper" aria-label=${game.name}>
    <div class="lid ${game.id}" aria-hidden="true">${game.lid()}</div>
    <h2>${game.name} <small>${t.players(game.min_seats, game.max_seats)}</small></h2>
    <p>${game.pitch()}</p>
    <div class="ways">
      <a class="button primary" href="#/new/${game.id}/bot">${t.ways.bot}</a>
      <a class="button" href="#/new/${game.id}/online">${t.ways.online}</a>
      <a class="button" href="#/new/${game.id}/local">${t.ways.local}</a>
      <a class="button quiet" href="#/rules/${game.id}">${t.rules}</a>
    </div>
  </section>`;
