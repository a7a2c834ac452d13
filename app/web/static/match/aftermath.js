// What can be done with a match that is over.
import * as api from "../core/api.js";
import { button, openSheet, sheet } from "../core/controls.js";
import { trophy } from "../core/drawings.js";
import { go, html, nothing, redraw } from "../core/page.js";
import { t } from "../words/index.js";
import { audit, drawAudit } from "./audit.js";
import { headline } from "./headline.js";

/** @param {Sitting} sitting @param {import("./replay.js").Replay} replay */
export function aftermath(sitting, replay) {
  /** @type {import("./audit.js").Finding[]} */
  let findings = [];

  async function showAudit() {
    findings = await audit(sitting.view);
    redraw();
    openSheet("audit");
  }

  return () => {
    const { view, mySeats } = sitting;
    const reason = view.result?.reason ?? "";
    return html`<div class="aftermath">
      <p class="lead">${view.status === "finished" ? trophy : nothing} ${headline(view, view.you)}</p>
      <p>${t.reasons[reason] ?? reason}</p>
      <div class="row">
        ${mySeats.length
          ? button(t.rematch, () => rematch(sitting), { kind: "button primary", focus: true })
          : nothing}
        ${view.table ? button(t.replay, () => replay.begin()) : nothing}
        ${button(t.audit.open, showAudit)}
        <a class="button" href=${api.exportAddress(view.id)} download="tapete-${view.id}.json">
          ${t.download}
        </a>
      </div>
      ${sheet("audit", t.audit.title, findings.length ? drawAudit(findings) : nothing)}
    </div>`;
  };
}

/** @param {Sitting} sitting */
async function rematch({ view, player }) {
  if (!player) return;
  const next = await api.rematch(view.id, player);
  const nobodyToWaitFor = view.seats.every((seat) => seat.bot || seat.player_id === player.id);
  if (nobodyToWaitFor && view.table && next.status === "lobby") await api.start(next, player);
  go(`/match/${next.id}`);
}
