import { Mistake, explain, notice, notify, wasCalledOff } from "../core/actions.js";
import { form, heading, impasse, submitButton, toggle } from "../core/controls.js";
import { Refusal, connected } from "../core/http.js";
import { beginVisit, html, mount, nothing, reopen, turnThePage } from "../core/page.js";
import { language, otherLanguage, switchLanguage, t } from "../words/index.js";
import { isSignedIn, signIn, signOut } from "./api.js";
import { drawConfirming } from "./confirming.js";
import { openMatch, openMatches } from "./matches.js";
import { openOverview } from "./overview.js";
import { typed } from "./parts.js";
import { openPlayer, openPlayers } from "./players.js";
import { openRecord } from "./record.js";
import { openWebhooks } from "./webhooks.js";
import { w } from "./words.js";

/** By the first part of the address after `#/`. @type {Map<string, OpenScreen>} */
const ROUTES = new Map(
  Object.entries({
    players: openPlayers,
    player: openPlayer,
    matches: openMatches,
    match: openMatch,
    webhooks: openWebhooks,
    record: openRecord,
  }),
);

/** @type {ScreenShown} */
const LOADING = {
  title: () => "",
  draw: () => html`<p class="loading" role="status">${t.loading}</p>`,
};

/** @type {ScreenShown} */
const SIGN_IN = {
  title: () => w().console,
  draw: () =>
    form(
      "paper narrow",
      enter,
      html`${heading(w().console)}
        <p>${w().howToGetAKey} <code>tapete operator-key</code></p>
        <label class="field">${w().key}<input name="key" type="password" required /></label>
        ${submitButton(w().signIn)}`,
    ),
};

let screen = LOADING;

/** @param {FormData} fields */
async function enter(fields) {
  const key = typed(fields, "key");
  // Anything else could not even be sent in a header.
  if (!/^[!-~]+$/.test(key)) throw new Mistake(w().wrongKey);
  await signIn(key).catch((error) => {
    throw error instanceof Refusal && error.final ? new Mistake(w().wrongKey) : error;
  });
}

async function openAddress() {
  const visit = beginVisit();
  screen = LOADING;
  notify("");
  const opened = await openScreen().catch((error) =>
    wasCalledOff(error) ? LOADING : failure(error),
  );
  if (visit.aborted) return;
  screen = opened;
  turnThePage();
}

async function openScreen() {
  const [, route = "", ...parts] = location.hash.split("/").map(decodeURIComponent);
  return isSignedIn() ? (ROUTES.get(route) ?? openOverview)(...parts) : SIGN_IN;
}

/** @param {unknown} error @returns {ScreenShown} */
const failure = (error) => ({
  title: () => t.cannotOpen,
  draw: () => impasse(t.cannotOpen, explain(error), toggle(t.tryAgain, reopen)),
});

function drawPage() {
  document.documentElement.lang = language;
  document.title = [screen.title(), "Tapete"].filter(Boolean).join(" · ");
  const switchText = html`<span lang=${otherLanguage()}>${t.otherLanguage}</span>`;
  return html`
    <header class="top">
      <a class="brand" href="#/"><img src="static/icon.svg" alt="" />Tapete</a>
      <nav>
        ${isSignedIn() ? drawMenu() : nothing}
        ${toggle(switchText, switchLanguage, { kind: "button quiet" })}
      </nav>
    </header>
    <main>
      <div class="notices">
        <div role="status">${connected ? nothing : html`<p class="notice">${t.offline}</p>`}</div>
        <div role="alert">${notice ? drawNotice() : nothing}</div>
      </div>
      ${screen.draw()} ${drawConfirming()}
    </main>
  `;
}

function drawMenu() {
  const { now, players, matches, record } = w();
  const here = location.hash.split("/")[1] ?? "";
  const links = Object.entries({ "": now, players, matches, webhooks: "Webhooks", record }).map(
    ([route, text]) => {
      const current = route === here ? "page" : nothing;
      return html`<a class="button quiet" href="#/${route}" aria-current=${current}>${text}</a>`;
    },
  );
  return [links, toggle(w().signOut, signOut, { kind: "button quiet" })];
}

const drawNotice = () =>
  html`<p class="notice refusal">
    <span>${notice}</span>
    ${toggle("✕", () => notify(""), { kind: "button round", label: t.close })}
  </p>`;

mount(drawPage);
addEventListener("hashchange", openAddress);
// A match's story is told by the server, in one language.
addEventListener("languageswitch", openAddress);
openAddress();
