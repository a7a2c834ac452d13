// What the client and the operator's console share: an address opens a screen, under the notices.
import { language, otherLanguage, switchLanguage, t } from "../words/index.js";
import { busy, explain, notice, notify, wasCalledOff } from "./actions.js";
import { drawConfirming } from "./confirming.js";
import { impasse, toggle } from "./controls.js";
import { beginVisit, html, mount, nothing, redraw, reopen, turnThePage } from "./page.js";
import { connected } from "./server.js";

/**
 * @typedef {object} Site
 * @property {FetchScreen} open takes the address after `#/`, split at its slashes
 * @property {() => Drawing} header
 * @property {(screen: ScreenShown) => Drawing} [above] what goes with every screen
 * @property {() => unknown} [beckons] whether the tab's title gets a dot
 */

/** @type {ScreenShown} */
const LOADING = {
  title: () => "",
  hushes: () => true,
  draw: () => html`<p class="loading" role="status">${t.loading}</p>`,
};

const TICK_MS = 500;

let screen = LOADING;

/** @param {Site} site */
export function run(site) {
  mount(() => drawPage(site));
  addEventListener("hashchange", () => openAddress(site));
  setInterval(() => document.querySelector("[role=timer]") && redraw(), TICK_MS);
  openAddress(site);
}

/** @param {Site} site */
async function openAddress({ open }) {
  const visit = beginVisit();
  screen = LOADING;
  notify("");
  const opened = await open(...location.hash.split("/").slice(1)).catch((error) =>
    wasCalledOff(error) ? LOADING : failure(error),
  );
  if (visit.aborted) return;
  screen = opened ?? LOADING;
  turnThePage();
}

/** @param {unknown} error @returns {ScreenShown} */
const failure = (error) => ({
  title: () => t.cannotOpen,
  draw: () => impasse(t.cannotOpen, explain(error), toggle(t.tryAgain, reopen)),
});

/** @param {Site} site */
function drawPage({ header, above, beckons }) {
  // Setting it, even to the same, has the whole page styled again.
  if (document.documentElement.lang !== language) document.documentElement.lang = language;
  const title = [screen.title(), "Tapete"].filter(Boolean).join(" · ");
  document.title = beckons?.() ? `● ${title}` : title;
  return html`
    ${header()}
    <main ?data-busy=${busy()}>
      <div class="notices">
        <div role="status">${connected ? nothing : html`<p class="notice">${t.offline}</p>`}</div>
        <div role="alert">${notice ? drawNotice() : nothing}</div>
      </div>
      ${drawScreen(above)} ${drawConfirming()}
    </main>
  `;
}

/** @param {Site["above"]} above */
function drawScreen(above) {
  try {
    return html`${above?.(screen)} ${screen.draw()}`;
  } catch (error) {
    return failure(error).draw();
  }
}

const drawNotice = () =>
  html`<p class="notice refusal">
    <span>${notice}</span>
    ${toggle("✕", () => notify(""), { kind: "button round", label: t.close })}
  </p>`;

export const languageSwitch = () =>
  toggle(html`<span lang=${otherLanguage()}>${t.otherLanguage}</span>`, switchLanguage, {
    kind: "button quiet language",
  });
