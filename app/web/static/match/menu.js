// The sheets round the table: the rules, the spectators' link and resigning.
import { button, closeSheet, openSheet, shareable, sheet, toggle } from "../core/controls.js";
import { addressOf, html, nothing } from "../core/page.js";
import { t } from "../words/index.js";
import { nameAt } from "./headline.js";

/** @param {Sitting} sitting @param {TableFace} table */
export function drawMenu(sitting, table) {
  const { game, view } = sitting;
  const you = view.you === null ? null : view.seats[view.you];
  const mayResign = view.status === "playing" && you?.in_play;
  /** @param {string} text @param {string} id */
  const opener = (text, id) => toggle(text, () => openSheet(id), { kind: "button quiet" });
  return html`<div class="menu">
    ${opener(t.rules, "rules")} ${opener(t.spectators, "spectators")}
    ${mayResign ? opener(t.resign, "resign") : nothing}
    ${sheet("rules", t.rulesOf(game.name), html`<div class="rules">${table.rules()}</div>`)}
    ${sheet(
      "spectators",
      t.spectators,
      html`<p>${t.spectatorsSee}</p>
        ${shareable(t.spectatorLink, addressOf(`/watch/${view.id}`))}`,
    )}
    ${mayResign ? sheet("resign", t.resign, drawResignation(sitting, you.seat)) : nothing}
  </div>`;
}

/** @param {Sitting} sitting @param {number} seat */
function drawResignation(sitting, seat) {
  function resign() {
    closeSheet("resign");
    return sitting.send({ type: "resign" });
  }
  return html`<p>${t.sureToResign(nameAt(sitting.view, seat))}</p>
    <div class="row">
      ${toggle(t.keepPlaying, () => closeSheet("resign"))}
      ${button(t.yesResign, resign, { kind: "button danger" })}
    </div>`;
}
