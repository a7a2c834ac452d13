import { heading } from "../core/controls.js";
import { html } from "../core/page.js";
import { gameCalled } from "../games.js";
import { t } from "../words/index.js";

/** @type {OpenScreen} */
export function openRules(gameId = "") {
  const game = gameCalled(gameId);
  return {
    title: () => t.rulesOf(game.name),
    draw: () =>
      html`<article class="paper rules">
        ${heading(t.rulesOf(game.name))} ${game.rules()}
        <a class="button primary" href="#/new/${game.id}/bot">${t.ways.bot}</a>
      </article>`,
  };
}
