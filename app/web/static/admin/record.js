// What operators have done.
import { link } from "../core/controls.js";
import { lookup } from "../core/lookups.js";
import { html } from "../core/page.js";
import { ask } from "./api.js";
import { code, openList, panel, playersByName, screen, table, when } from "./parts.js";
import { tournamentLink } from "./tournaments.js";
import { w } from "./words.js";

const ON_A_PLAYER = /_(player|token|link)$/;

export async function openRecord() {
  const list = await openList("/v1/admin/actions");
  const drawPlayer = playersByName();
  const tournamentName = lookup(async (id) => (await ask("GET", "/v1/tournaments/{id}", { id })).name);

  /** @param {string} action @param {string} id @returns {Drawing} */
  function drawTarget(action, id) {
    const short = id.slice(0, 8);
    if (action === "void_match") return link(`${w().match} ${short}`, `/match/${id}`, "");
    if (ON_A_PLAYER.test(action)) return drawPlayer(id);
    return /_(tournament|entrant)$/.test(action) ? tournamentLink(id, tournamentName(id) ?? short) : code(short);
  }

  /** @param {Schema["OperatorAction"]} action @returns {Drawing[]} */
  const rowOf = ({ at, action, target, reason, key_id }) => [
    when(at),
    w().actions[action] ?? action,
    target ? drawTarget(action, target) : "",
    html`<bdi class="lines">${reason}</bdi>`,
    code(key_id.slice(0, 8)),
  ];

  const columns = () => [w().time, w().action, w().target, w().reason, w().key];
  return screen(
    () => w().record,
    () => panel("", [table(columns(), list.items.map(rowOf)), list.more()]),
  );
}
