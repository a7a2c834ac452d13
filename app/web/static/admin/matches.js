// Finding a match, and one match's story and verdict.
import { confirmed } from "../core/confirming.js";
import { choice, form, link, submitButton } from "../core/controls.js";
import { go, goInstead, html, nothing, reopen } from "../core/page.js";
import { t } from "../words/index.js";
import { ask, messagesOf } from "./api.js";
import {
  bad,
  code,
  drawMessages,
  facts,
  field,
  good,
  openList,
  panel,
  playerLink,
  playersByName,
  screen,
  table,
  theirs,
  typed,
  when,
} from "./parts.js";
import { w } from "./words.js";

/** @typedef {Schema["Summary"]} Summary */

/** @param {string} [status] @param {string} [start] of an id */
export async function openMatches(status = "", start = "") {
  const list = await openList("/v1/admin/matches", { status: status || null, q: start || null });
  const [only] = list.items;
  if (start && only && list.items.length === 1) return goInstead(`/match/${only.id}`);

  /** @param {FormData} fields */
  function find(fields) {
    // A match's address in the browser client will do too, and so will its title here.
    const text = typed(fields, "id");
    const id = text.match(/[\da-f]{8}(-[\da-f-]*)?/i)?.[0] ?? text;
    go(id ? `/matches//${encodeURIComponent(id)}` : `/matches/${typed(fields, "status")}`);
  }

  function draw() {
    const statuses = Object.entries({ "": w().any, ...w().statuses });
    const fields = [choice(w().status, "status", statuses, status), field(w().matchId, "id", start)];
    const finder = form("row", find, [fields, submitButton(w().find)]);
    return panel("", [finder, matchTable(list.items), list.more()]);
  }

  return screen(() => w().matches, draw);
}

/** @param {Summary[]} matches */
export const matchTable = (matches) =>
  table(
    [w().match, w().status, w().seats, w().created],
    matches.map((match) => [
      link(`${match.game.toUpperCase()} ${match.id.slice(0, 8)}`, `/match/${match.id}`, ""),
      statusOf(match),
      seatsOf(match),
      when(match.created_at),
    ]),
  );

/** @param {string} [id] */
export async function openMatch(id = "") {
  const view = await ask("GET", "/v1/matches/{id}", { id });
  const [story, verdict, messages] = await Promise.all([
    ask("GET", "/v1/matches/{id}/transcript", { id }),
    view.result && ask("GET", "/v1/matches/{id}/audit", { id }),
    messagesOf(id),
  ]);
  const drawPlayer = playersByName();

  /** @param {FormData} fields */
  async function voidIt(fields) {
    await ask("POST", "/v1/admin/matches/{id}/void", { id, body: { reason: typed(fields, "reason") } });
    reopen();
  }

  function drawOutline() {
    const question = html`<p>${w().voidQuestion}</p>
      <label class="field">${w().reason}<input name="reason" required maxlength="1000" /></label>`;
    return [
      facts([
        ["id", code(view.id)],
        [w().status, statusOf(view) ?? null],
        [w().seats, seatsOf(view)],
        [w().winners, !view.voided && view.result?.winners?.length ? seatsOf(view, view.result.winners) : null],
        [w().reason, view.result && (t.reasons[view.result.reason] ?? code(view.result.reason))],
        [w().created, when(view.created_at)],
        [w().tag, view.tag && theirs(view.tag)],
      ]),
      html`<div class="row">
        <a class="button" href="./#/watch/${view.id}">${w().watch}</a>
        ${view.voided ? nothing : confirmed(w().void, question, voidIt, { kind: "button danger" })}
      </div>`,
    ];
  }

  return screen(
    () => `${view.game.toUpperCase()} ${view.id.slice(0, 8)}`,
    () => [
      panel("", drawOutline()),
      verdict ? panel(w().verdict, drawVerdict(verdict)) : nothing,
      messages.length ? panel(w().messages, drawMessages(messages, drawPlayer)) : nothing,
      panel(w().story, html`<p class="lines story" tabindex="0">${story}</p>`),
    ],
  );
}

/** @param {Schema["Verdict"]} verdict @returns {Drawing} */
function drawVerdict({ valid, checks }) {
  /** @param {boolean | null} ok */
  const outcome = (ok) => (ok === null ? w().unproven : ok ? good(w().holds) : bad(w().fails));
  const rows = checks.map(({ name, ok, detail }) => [
    name,
    outcome(ok),
    html`<span lang="en">${detail}</span>`,
  ]);
  const fair = checks.some(({ name, ok }) => name === "deal" && ok);
  return [
    valid ? good(w().valid) : bad(w().invalid),
    fair ? nothing : html`<p>${w().dealUnproven}</p>`,
    table([w().check, w().outcome, w().detail], rows),
  ];
}

/** @param {Summary | View} match */
const statusOf = ({ status, voided }) => (voided ? bad(w().voided) : w().statuses[status]);

/** @param {{seats: Seat[]}} match @param {number[]} [only] @returns {Drawing} */
const seatsOf = ({ seats }, only) =>
  seats
    .filter(({ seat }) => only?.includes(seat) ?? true)
    .map(({ name, player_id }, at) => [at ? " · " : "", playerLink(player_id, theirs(name))]);
