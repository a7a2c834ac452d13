// Blocking and reporting: one sheet, which a name or a message opens.
import { button, choice, form, openSheet, sheet, submitButton, toggle } from "../core/controls.js";
import { lookup } from "../core/lookups.js";
import { namesApart } from "../core/names.js";
import { html, nothing, redraw } from "../core/page.js";
import { as, lastingly } from "../core/server.js";
import { inviterOf } from "../match/invitation.js";
import { invitations, lapsedInvitations } from "../me/news.js";
import { currentPlayer } from "../me/players.js";
import { t } from "../words/index.js";

/** @typedef {{id: string, name: string, match?: string}} Someone `match` is one of mine, to report them in */

const SHEET = "someone";
const LONGEST_DETAILS = 400;

/** @type {(Someone & {reported?: boolean}) | null} */
let shown = null;
addEventListener("hashchange", () => (shown = null));

const blocksOf = lookup(async () => (await lastingly(currentPlayer()).request("GET", "/v1/players/me/blocks")).items);
const myBlocks = () => blocksOf(currentPlayer()?.id ?? "");

/** Another device may have changed them. */
export const doubtBlocks = blocksOf.doubt;

/** @param {"PUT" | "DELETE"} method @param {string} id */
async function changeBlock(method, id) {
  await as(currentPlayer()).request(method, "/v1/players/me/blocks/{id}", { id });
  // Its invitations go, and that is no news.
  for (const list of method === "PUT" ? [invitations, lapsedInvitations] : []) {
    for (const match of list.values()) if (inviterOf(match) === id) list.delete(match.id);
  }
  doubtBlocks();
  dispatchEvent(new Event("blockschange"));
}

/** @param {Drawing} content @param {Someone} someone @param {import("../core/controls.js").Look} look */
export function aboutSomeone(content, someone, look) {
  function open() {
    shown = someone;
    doubtBlocks();
    redraw();
    document.getElementById(SHEET)?.querySelector("form")?.reset();
    openSheet(SHEET);
  }
  return toggle(content, open, { about: someone.id, ...look });
}

export function drawSomeone() {
  if (!shown || !currentPlayer()) return nothing;
  const { id, name } = shown;
  const isBlocked = myBlocks()?.some((each) => each.id === id);
  const change = () => changeBlock(isBlocked ? "DELETE" : "PUT", id);
  const content = html`<div class="stack">
      ${button(isBlocked ? t.talk.unblock : t.talk.block, change)}
      <p class="hint" role="status">${isBlocked ? t.talk.isBlocked : t.talk.whatABlockDoes}</p>
    </div>
    ${shown.match ? drawReport(shown, shown.match) : nothing}`;
  return sheet(SHEET, name, content);
}

/** @param {NonNullable<typeof shown>} someone @param {string} id */
function drawReport(someone, id) {
  /** @param {FormData} fields */
  async function send(fields) {
    const reason = [fields.get("reason"), String(fields.get("details")).trim()].filter(Boolean).join(": ");
    await as(currentPlayer()).request("POST", "/v1/matches/{id}/reports", { id, body: { player_id: someone.id, reason } });
    if (shown === someone) shown = { ...someone, reported: true };
  }
  const fields = html`${choice(t.talk.why, "reason", t.talk.reasons.map((each) => [each, each]))}
    <label class="field">${t.talk.details}<input name="details" maxlength=${LONGEST_DETAILS} autocomplete="off" /></label>
    ${submitButton(t.talk.report)}`;
  return html`<div role="status">${someone.reported ? html`<p><b>${t.talk.reported}</b></p>` : nothing}</div>
    ${someone.reported ? nothing : form("stack", send, fields)}`;
}

export function drawBlocked() {
  const blocks = myBlocks() ?? [];
  if (!blocks.length) return nothing;
  const names = namesApart(blocks.map(({ id, name }) => ({ player_id: id, name })));
  return html`<h2>${t.talk.blocked}</h2>
    <ul class="rows blocked">
      ${blocks.map(({ id }, at) => html`<li><span>${names[at]}</span>${button(t.talk.unblock, () => changeBlock("DELETE", id), { about: id })}</li>`)}
    </ul>`;
}
