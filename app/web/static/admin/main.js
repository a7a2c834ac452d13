import { Mistake } from "../core/actions.js";
import { form, heading, submitButton, toggle } from "../core/controls.js";
import { html, nothing, reopen } from "../core/page.js";
import { Problem } from "../core/server.js";
import { languageSwitch, run } from "../core/shell.js";
import { isSignedIn, signIn, signOut } from "./api.js";
import { openMatch, openMatches } from "./matches.js";
import { openOverview } from "./overview.js";
import { typed } from "./parts.js";
import { openPlayer, openPlayers } from "./players.js";
import { openRecord } from "./record.js";
import { openReports } from "./reports.js";
import { openTournaments } from "./tournaments.js";
import { openWebhooks } from "./webhooks.js";
import { w } from "./words.js";

/** By the first part of the address after `#/`. @type {Map<string, OpenScreen | FetchScreen>} */
const ROUTES = new Map(
  Object.entries({
    players: openPlayers,
    player: openPlayer,
    reports: openReports,
    matches: openMatches,
    match: openMatch,
    tournaments: openTournaments,
    webhooks: openWebhooks,
    record: openRecord,
  }),
);

/** @type {ScreenShown} */
const SIGN_IN = {
  title: () => w().console,
  draw: () =>
    form(
      "paper narrow",
      enter,
      html`${heading(w().console)}
        <p>${w().howToGetAKey} <code>tapete operator-key</code></p>
        <p class="hint">${w().afterMakeRun} <code>.venv/bin/tapete operator-key</code></p>
        <label class="field">${w().key}<input name="key" type="password" required /></label>
        ${submitButton(w().signIn)}`,
    ),
};

/** @param {FormData} fields */
async function enter(fields) {
  const key = typed(fields, "key");
  // Anything else could not even be sent in a header.
  if (!/^[!-~]+$/.test(key)) throw new Mistake(w().wrongKey);
  await signIn(key).catch((error) => {
    throw error instanceof Problem && !error.passing ? new Mistake(w().wrongKey) : error;
  });
}

/** @type {FetchScreen} */
async function open(route = "", ...parts) {
  if (!isSignedIn()) return SIGN_IN;
  return (ROUTES.get(route) ?? openOverview)(...parts.map(decodeURIComponent));
}

const header = () =>
  html`<header class="top">
    <a class="brand" href="#/"><img src="static/icon.svg" alt="" />Tapete</a>
    <nav>${isSignedIn() ? drawMenu() : nothing} ${languageSwitch()}</nav>
  </header>`;

function drawMenu() {
  const { now, players, reports, matches, tournaments, record } = w();
  const here = location.hash.split("/")[1] ?? "";
  const links = Object.entries({ "": now, players, reports, matches, tournaments, webhooks: "Webhooks", record }).map(
    ([route, text]) => {
      const current = route === here ? "page" : nothing;
      return html`<a class="button quiet" href="#/${route}" aria-current=${current}>${text}</a>`;
    },
  );
  return [links, toggle(w().signOut, signOut, { kind: "button quiet" })];
}

// A match's story is told by the server, in one language.
addEventListener("languageswitch", reopen);
run({ open, header });
