// What the console's screens are drawn with.
import { button, heading, link } from "../core/controls.js";
import { lookup } from "../core/lookups.js";
import { drawSaid, isErased } from "../core/names.js";
import { html, nothing } from "../core/page.js";
import { dated, t } from "../words/index.js";
import { ask } from "./api.js";
import { w } from "./words.js";

/** @param {() => string} title @param {() => Drawing} draw @returns {ScreenShown} */
export const screen = (title, draw) => ({
  title,
  draw: () => html`<div class="console">${heading(title())}${draw()}</div>`,
});

/** @param {string} title @param {Drawing} content */
export const panel = (title, content) =>
  html`<section class="paper">${title ? html`<h2>${title}</h2>` : nothing}${content}</section>`;

/** @param {string[]} columns @param {(Drawing | number)[][]} rows */
export function table(columns, rows) {
  if (!rows.length) return html`<p class="hint">${w().none}</p>`;
  return html`<div class="scrolls" tabindex="0">
    <table>
      <thead>
        <tr>
          ${columns.map((column) => html`<th scope="col">${column}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}
      </tbody>
    </table>
  </div>`;
}

/** Those with no value are left out. @param {[string, Drawing | null][]} pairs */
export const facts = (pairs) =>
  html`<dl class="facts">
    ${pairs.map(([name, value]) => (value ? html`<dt>${name}</dt><dd>${value}</dd>` : nothing))}
  </dl>`;

/** @param {string} label @param {string} name @param {string} [value] */
export const field = (label, name, value = "") =>
  html`<label class="field">
    ${label}<input name=${name} value=${value} autocomplete="off" />
  </label>`;

/** @param {FormData} fields @param {string} name */
export const typed = (fields, name) => String(fields.get(name) ?? "").trim();

/** What somebody typed, which must not reorder what is round it. @param {string} text */
export const theirs = (text) => html`<bdi>${text}</bdi>`;

/** @param {string} text */
export const code = (text) => html`<code>${text}</code>`;

/** @param {Drawing} content */
export const good = (content) => html`<span class="good">${content}</span>`;

/** @param {Drawing} content */
export const bad = (content) => html`<span class="bad">${content}</span>`;

/** @param {string} time */
export const when = (time) => html`<time datetime=${time} title=${time}>${dated(time)}</time>`;

/**
 * A bot and an erased player have no page.
 * @param {string | null} id @param {Drawing} content @returns {Drawing}
 */
export const playerLink = (id, content) =>
  id && !isErased(id) ? link(content, `/player/${id}`, "") : content;

/** It opens at the latest. @param {readonly Schema["Message"][]} messages @param {(id: string) => Drawing} drawSpeaker */
export function drawMessages(messages, drawSpeaker) {
  if (!messages.length) return html`<p class="hint">${w().noMessages}</p>`;
  return html`<div class="messages" role="log" tabindex="0" aria-label=${w().messages}>
    <ol>
      ${messages.map(({ at, player_id, text }) => html`<li><small>${drawSpeaker(player_id)} · ${when(at)}</small>${drawSaid(text)}</li>`)}
    </ol>
  </div>`;
}

/** For one screen: gives what draws a player by today's name, from an id alone. */
export function playersByName() {
  const nameOf = lookup(async (id) => (await ask("GET", "/v1/admin/players", { q: id })).items[0]?.name ?? w().erased);
  return (/** @type {string} */ id) => playerLink(id, theirs(nameOf(id) ?? id.slice(0, 8)));
}

/**
 * A list's first page, with a button for each further one.
 * @template Item @param {"/v1/admin/matches" | "/v1/admin/players" | "/v1/admin/actions" | "/v1/admin/tournaments" | "/v1/admin/reports"} route
 * @param {Record<string, string | null>} [query]
 */
export async function openList(route, query) {
  /** @type {Item[]} */
  const items = [];
  /** @type {string | null} */
  let cursor = null;
  async function readMore() {
    const page = await ask("GET", route, { ...query, cursor });
    items.push(.../** @type {Item[]} */ (page.items));
    cursor = page.next;
  }
  await readMore();
  /** @returns {Drawing} */
  const more = () => (cursor ? button(t.more, readMore) : nothing);
  return { items, more };
}
