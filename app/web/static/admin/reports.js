// What players have reported, with the messages round it.
import { link } from "../core/controls.js";
import { drawSaid, plainName } from "../core/names.js";
import { html, nothing } from "../core/page.js";
import { bad, drawMessages, facts, openList, panel, playerLink, playersByName, screen, table, theirs, when } from "./parts.js";
import { drawBan } from "./players.js";
import { w } from "./words.js";

export async function openReports() {
  const list = await openList("/v1/admin/reports");
  const drawPlayer = playersByName();
  const drawAll = () => (list.items.length ? list.items.map((each) => drawReport(each, drawPlayer)) : panel("", table([], [])));
  return screen(
    () => w().reports,
    () => [drawAll(), list.more()],
  );
}

/** @param {Schema["ReportInFull"]} report @param {(id: string) => Drawing} drawPlayer */
function drawReport(report, drawPlayer) {
  const { player_id, reporter_id, match_id, banned } = report;
  const name = plainName(report.player_name);
  const reported = playerLink(player_id, theirs(name));
  const reporter = playerLink(reporter_id, theirs(plainName(report.reporter_name)));
  const drawSpeaker = (/** @type {string} */ id) => (id === player_id ? bad(reported) : id === reporter_id ? reporter : drawPlayer(id));
  return panel("", [
    facts([
      [w().reported, [reported, " ", banned ? bad(w().banned) : nothing]],
      [w().reason, drawSaid(report.reason)],
      [w().reportedBy, reporter],
      [w().time, when(report.created_at)],
      [w().match, link(match_id.slice(0, 8), `/match/${match_id}`, "")],
    ]),
    drawMessages(report.messages, drawSpeaker),
    html`<div class="row">${drawBan({ id: player_id, name, banned })}</div>`,
  ]);
}
