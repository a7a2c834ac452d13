import { link } from "../core/controls.js";
import { html, nothing } from "../core/page.js";
import { languageSwitch } from "../core/shell.js";
import { awaitingMe, invitations } from "../me/news.js";
import { t } from "../words/index.js";

/** How many matches and invitations wait for me. */
export const callsOnMe = () => awaitingMe().length + invitations.size;

/** @param {number} count */
export const drawCount = (count) => html`<span class="count" role="img" aria-label=${t.waitingForYou(count)}>${count}</span>`;

export const homeLink = () =>
  html`<a class="brand" href="#/" aria-label="Tapete">
    <img src="static/icon.svg" alt="" /><span>Tapete</span>
  </a>`;

export function drawHeader() {
  const calls = callsOnMe();
  return html`<header class="top">
    ${homeLink()}
    <nav>
      ${link(html`${t.myMatches}${calls ? drawCount(calls) : nothing}`, "/matches", "button quiet")}
      ${link(t.me.title, "/me", "button quiet")} ${languageSwitch()}
    </nav>
  </header>`;
}
