// The client draws its own pictures, since a computer may have no font for emoji.
// Each is on a 64 by 64 grid, and gets its outline from the `.drawing` style.
import { html, svg } from "./page.js";

/** @param {string} kind its classes @param {Drawing} shapes */
export const framed = (kind, shapes) =>
  html`<svg class="drawing ${kind}" viewBox="0 0 64 64" aria-hidden="true">${shapes}</svg>`;

export const trophy = framed(
  "icon",
  svg`<path stroke="#f2c14e" stroke-width="5" d="M17 12H6c0 12 4 18 14 19m27-19h11c0 12-4 18-14 19"/>
    <path fill="#f2c14e" d="M15 5h34c0 20-3 30-13 34v9l10 4v8H18v-8l10-4v-9C18 35 15 25 15 5z"/>`,
);

export const alarm = framed(
  "icon",
  svg`<path fill="#f2c14e" d="M32 4 62 58H2z"/><path stroke-width="7" d="M32 24v14m0 11h0"/>`,
);

export const speech = framed("icon", svg`<path fill="#fbf4e2" d="M12 8h40q8 0 8 8v22q0 8-8 8H30L16 59V46h-4q-8 0-8-8V16q0-8 8-8z"/>`);
