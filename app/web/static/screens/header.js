import { link } from "../core/controls.js";
import { html, nothing } from "../core/page.js";
import { languageSwitch } from "../core/shell.js";
import { invitations, myMatches, waitsForMe } from "../me/news.js";
import { t } from "../words/index.js";

/** How many matches and invitations wait for me. */
export const callsOnMe = () => [...myMatches.values()].filter(waitsForMe).length + invitations.size;

export const homeLink = () =>
  html`<a class="brand" href="#/" aria-label="Tapete">
    <img src="static/icon.svg" alt="" /><span>Tapete</span>
  </a>`;

export function drawHeader() {
  const calls = callsOnMe();
  const count = html`<span class="count" role="img" aria-label=${t.waitingForYou(calls)}>${calls}</span>`;
  return html`<header class="top">
    ${homeLink()}
    <nav>
      ${link(html`${t.myMatches}${calls ? count : nothing}`, "/matches", "button quiet")}
      ${link(t.me.title, "/me", "button quiet")} ${languageSwitch()}
    </nav>
  </header>`;
}
