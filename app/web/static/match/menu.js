// The sheets round the table: the rules, the spectators' link and resigning.
import { confirmed } from "../core/confirming.js";
import { openSheet, shareable, sheet, toggle } from "../core/controls.js";
import { nameAt } from "../core/names.js";
import { addressOf, html, nothing } from "../core/page.js";
import { languageSwitch } from "../core/shell.js";
import { t } from "../words/index.js";
import { clockSetting, whatATimeoutCosts } from "./clock.js";

/** @param {Sitting} sitting @param {TableFace} table */
export function drawMenu(sitting, table) {
  const { game, view } = sitting;
  const you = view.you === null ? null : view.seats[view.you];
  const mayResign = view.status === "playing" && you?.in_play;
  const clock = view.turn_seconds
    ? html`<p><b>${clockSetting(view.turn_seconds)}.</b> ${whatATimeoutCosts(game)}</p>`
    : nothing;
  /** @param {string} text @param {string} id */
  const opener = (text, id) => toggle(text, () => openSheet(id), { kind: "button quiet" });
  return html`<div class="menu">
    ${opener(t.rules, "rules")} ${opener(t.spectators, "spectators")}
    ${mayResign ? drawResignation(sitting, you.seat) : nothing} ${languageSwitch()}
    ${sheet("rules", t.rulesOf(game.name), html`<div class="rules">${clock}${table.rules()}</div>`)}
    ${sheet(
      "spectators",
      t.spectators,
      html`<p>${t.spectatorsSee}</p>
        ${shareable(t.spectatorLink, addressOf(`/watch/${view.id}`))}`,
    )}
  </div>`;
}

/** @param {Sitting} sitting @param {number} seat */
function drawResignation(sitting, seat) {
  const { rated, tournament_id } = sitting.view;
  const costs = [t.sureToResign(nameAt(sitting.view, seat)), rated && t.costsRating, tournament_id && t.costsThePoint];
  const look = { kind: "button quiet", yes: t.yesResign, no: t.keepPlaying, about: seat };
  return confirmed(t.resign, html`<p>${costs.filter(Boolean).join(" ")}</p>`, () => sitting.resign(), look);
}
