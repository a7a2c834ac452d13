// The sheets round the table: the rules, the spectators' link and resigning.
import { confirmation, openSheet, shareable, sheet, toggle } from "../core/controls.js";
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
    ${mayResign ? opener(t.resign, "resign") : nothing} ${languageSwitch()}
    ${sheet("rules", t.rulesOf(game.name), html`<div class="rules">${clock}${table.rules()}</div>`)}
    ${sheet(
      "spectators",
      t.spectators,
      html`<p>${t.spectatorsSee}</p>
        ${shareable(t.spectatorLink, addressOf(`/watch/${view.id}`))}`,
    )}
    ${mayResign ? drawResignation(sitting, you.seat) : nothing}
  </div>`;
}

/** @param {Sitting} sitting @param {number} seat */
function drawResignation(sitting, seat) {
  const question = t.sureToResign(nameAt(sitting.view, seat));
  const words = { title: t.resign, question, yes: t.yesResign, no: t.keepPlaying };
  return confirmation("resign", words, () => sitting.resign());
}
