import { explain, notice, notify, wasCalledOff } from "./core/actions.js";
import { heading, toggle } from "./core/controls.js";
import { connected } from "./core/http.js";
import { beginVisit, focusOn, html, mount, nothing, redraw } from "./core/page.js";
import { loadGames } from "./games.js";
import { openMatch, openWatch } from "./match/screen.js";
import { openHome } from "./screens/home.js";
import { openMyMatches } from "./screens/my-matches.js";
import { openNewMatch } from "./screens/new-match.js";
import { openRoom } from "./screens/room.js";
import { openRules } from "./screens/rules.js";
import { language, otherLanguage, switchLanguage, t } from "./words/index.js";

/** By the first part of the address after `#/`. @type {Map<string, OpenScreen>} */
const ROUTES = new Map(
  Object.entries({
    new: openNewMatch,
    room: openRoom,
    match: openMatch,
    watch: openWatch,
    matches: openMyMatches,
    rules: openRules,
  }),
);

/** @type {ScreenShown} */
const LOADING = {
  title: () => "",
  draw: () => html`<p class="loading" role="status">${t.loading}</p>`,
};

let screen = LOADING;

async function openAddress() {
  const visit = beginVisit();
  const [, route = "", ...parts] = location.hash.split("/");
  screen = LOADING;
  notify("");
  const opened = await loadGames()
    .then(() => (ROUTES.get(route) ?? openHome)(...parts))
    .catch((error) => (wasCalledOff(error) ? LOADING : failure(error)));
  if (visit.aborted) return;
  screen = opened;
  redraw();
  scrollTo(0, 0);
  focusOn("h1");
}

/** @param {unknown} error @returns {ScreenShown} */
const failure = (error) => ({
  title: () => t.cannotOpen,
  draw: () =>
    html`<section class="paper narrow">
      ${heading(t.cannotOpen)}
      <p role="alert">${explain(error)}</p>
      <div class="row">
        <a class="button primary" href="#/">${t.home}</a>
        ${toggle(t.tryAgain, openAddress)}
      </div>
    </section>`,
});

function drawPage() {
  document.documentElement.lang = language;
  document.title = [screen.title(), "Tapete"].filter(Boolean).join(" · ");
  const switchText = html`<span lang=${otherLanguage()}>${t.otherLanguage}</span>`;
  return html`
    <header class="top">
      <a class="brand" href="#/"><img src="static/icon.svg" alt="" />Tapete</a>
      <nav>
        <a class="button quiet" href="#/matches">${t.myMatches}</a>
        ${toggle(switchText, switchLanguage, { kind: "button quiet" })}
      </nav>
    </header>
    <main>
      <div class="notices">
        <div role="status">${connected ? nothing : html`<p class="notice">${t.offline}</p>`}</div>
        <div role="alert">${notice ? drawNotice() : nothing}</div>
      </div>
      ${screen.draw()}
    </main>
  `;
}

const drawNotice = () =>
  html`<p class="notice refusal">
    <span>${notice}</span>
    ${toggle("✕", () => notify(""), { kind: "button round", label: t.close })}
  </p>`;

mount(drawPage);
addEventListener("hashchange", openAddress);
addEventListener("languageswitch", () => notify(""));
openAddress();
