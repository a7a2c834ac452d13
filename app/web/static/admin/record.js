// What operators have done.
import { link } from "../core/controls.js";
import { html } from "../core/page.js";
import { code, openList, panel, playerLink, screen, table, when } from "./parts.js";
import { w } from "./words.js";

const ON_A_PLAYER = /_(player|token|link)$/;

export async function openRecord() {
  const list = await openList("/v1/admin/actions");
  const columns = () => [w().time, w().action, w().target, w().reason, w().key];
  return screen(
    () => w().record,
    () => panel("", [table(columns(), list.items.map(rowOf)), list.more()]),
  );
}

/** @param {Schema["OperatorAction"]} action @returns {Drawing[]} */
const rowOf = ({ at, action, target, reason, key_id }) => [
  when(at),
  action,
  target ? drawTarget(action, target) : "",
  html`<bdi class="lines">${reason}</bdi>`,
  code(key_id.slice(0, 8)),
];

/** @param {string} action @param {string} id @returns {Drawing} */
function drawTarget(action, id) {
  if (action === "void_match") return link(code(id), `/match/${id}`, "");
  return ON_A_PLAYER.test(action) ? playerLink(id, code(id)) : code(id);
}
