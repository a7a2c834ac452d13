import { openLeaderboard, openPlayer } from "./competition/players.js";
import { openSeek } from "./competition/seek.js";
import { openTournament } from "./competition/tournament.js";
import { openNewTournament, openTournaments } from "./competition/tournaments.js";
import { explain, notice, notify, wasCalledOff } from "./core/actions.js";
import { impasse, toggle } from "./core/controls.js";
import { connected } from "./core/http.js";
import { beginVisit, html, mount, nothing, redraw, reopen, turnThePage } from "./core/page.js";
import { loadGames } from "./games.js";
import { openMatch, openWatch } from "./match/screen.js";
import { drawCalls } from "./me/invitations.js";
import { openLink } from "./me/link.js";
import { followPlayers } from "./me/news.js";
import { openMe } from "./me/screen.js";
import { callsOnMe, drawHeader } from "./screens/header.js";
import { openHome } from "./screens/home.js";
import { openMyMatches } from "./screens/my-matches.js";
import { openNewMatch } from "./screens/new-match.js";
import { openPublic } from "./screens/public.js";
import { openRoom } from "./screens/room.js";
import { openRules } from "./screens/rules.js";
import { language, t } from "./words/index.js";

/** By the first part of the address after `#/`. @type {Map<string, OpenScreen | FetchScreen>} */
const ROUTES = new Map(
  Object.entries({
    new: openNewMatch,
    seek: openSeek,
    room: openRoom,
    match: openMatch,
    watch: openWatch,
    matches: openMyMatches,
    public: openPublic,
    rules: openRules,
    me: openMe,
    link: openLink,
    player: openPlayer,
    leaderboard: openLeaderboard,
    tournaments: openTournaments,
    "new-tournament": openNewTournament,
    tournament: openTournament,
  }),
);

/** @type {ScreenShown} */
const LOADING = {
  title: () => "",
  hushes: () => true,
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
  screen = opened ?? LOADING;
  turnThePage();
}

/** @param {unknown} error @returns {ScreenShown} */
const failure = (error) => ({
  title: () => t.cannotOpen,
  draw: () => impasse(t.cannotOpen, explain(error), toggle(t.tryAgain, reopen)),
});

function drawPage() {
  document.documentElement.lang = language;
  const title = [screen.title(), "Tapete"].filter(Boolean).join(" · ");
  document.title = callsOnMe() ? `● ${title}` : title;
  return html`
    ${drawHeader()}
    <main>
      <div class="notices">
        <div role="status">${connected ? nothing : html`<p class="notice">${t.offline}</p>`}</div>
        <div role="alert">${notice ? drawNotice() : nothing}</div>
      </div>
      ${drawScreen()}
    </main>
  `;
}

function drawScreen() {
  try {
    return html`${drawCalls(screen)} ${screen.draw()}`;
  } catch (error) {
    return failure(error).draw();
  }
}

const drawNotice = () =>
  html`<p class="notice refusal">
    <span>${notice}</span>
    ${toggle("✕", () => notify(""), { kind: "button round", label: t.close })}
  </p>`;

function keepUpWithPlayers() {
  followPlayers();
  redraw();
}

mount(drawPage);
addEventListener("hashchange", openAddress);
addEventListener("languageswitch", () => notify(""));
// `storage` tells of what another window has done.
for (const change of ["playerschange", "storage"]) addEventListener(change, keepUpWithPlayers);
followPlayers();
openAddress();
