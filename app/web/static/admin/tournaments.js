// All tournaments, and cancelling one.
import { confirmed } from "../core/confirming.js";
import { html, reopen } from "../core/page.js";
import { t } from "../words/index.js";
import { ask } from "./api.js";
import { openList, panel, playersByName, screen, table, theirs } from "./parts.js";
import { w } from "./words.js";

export async function openTournaments() {
  const list = await openList("/v1/admin/tournaments");
  const drawPlayer = playersByName();
  const columns = () => [w().name, w().status, w().players, w().organiser, w().action];
  return screen(
    () => w().tournaments,
    () => panel("", [table(columns(), list.items.map((each) => rowOf(each, drawPlayer))), list.more()]),
  );
}

/** @param {string} id @param {string} name */
export const tournamentLink = (id, name) => html`<a href="./#/tournament/${id}">${theirs(name)}</a>`;

/** @param {Tournament} tournament @param {(id: string) => Drawing} drawPlayer @returns {(Drawing | number)[]} */
function rowOf({ id, name, status, round, rounds, standings, creator_id }, drawPlayer) {
  const words = t.tournaments;
  const cancel = () => ask("POST", "/v1/tournaments/{id}/cancel", { id }).then(reopen);
  const question = html`<p><b>${theirs(name)}</b></p><p>${words.sureToCancel}</p>`;
  const isOn = status === "open" || status === "playing";
  return [
    tournamentLink(id, name),
    status === "playing" ? words.round(round, rounds ?? 0) : words.statuses[status],
    standings.length,
    creator_id ? drawPlayer(creator_id) : w().theOperator,
    isOn ? confirmed(words.cancel, question, cancel, { yes: words.yesCancel, no: t.goBack, about: id }) : "",
  ];
}
