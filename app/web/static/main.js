import { followWithChimes } from "./alerts/chimes.js";
import { keepPushUp } from "./alerts/push.js";
import { drawCalls } from "./calls/index.js";
import { followMatches } from "./calls/matches.js";
import { followTournaments } from "./competition/my-tournaments.js";
import { openLeaderboard, openPlayer } from "./competition/players.js";
import { openSeek } from "./competition/seek.js";
import { followSeeks } from "./competition/seeking.js";
import { openTournament } from "./competition/tournament.js";
import { openNewTournament, openTournaments } from "./competition/tournaments.js";
import { busy, notify } from "./core/actions.js";
import { redraw, reopen } from "./core/page.js";
import { run } from "./core/shell.js";
import { loadGames } from "./games.js";
import { followRematches } from "./match/missing.js";
import { openMatch, openWatch } from "./match/screen.js";
import { openLink } from "./me/link.js";
import { followNews } from "./me/news.js";
import { currentPlayer } from "./me/players.js";
import { openMe } from "./me/screen.js";
import { callsOnMe, drawHeader } from "./screens/header.js";
import { openHome } from "./screens/home.js";
import { openMyMatches } from "./screens/my-matches.js";
import { openNewMatch } from "./screens/new-match.js";
import { openPublic } from "./screens/public.js";
import { openRoom } from "./screens/room.js";
import { openRules } from "./screens/rules.js";
import { drawSomeone } from "./talk/people.js";
import { followMessages } from "./talk/unread.js";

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

const FOLLOWERS = [followNews, followMatches, followRematches, followSeeks, followTournaments, followMessages, followWithChimes];

/** @type {FetchScreen} */
async function open(route = "", ...parts) {
  await loadGames();
  return (ROUTES.get(route) ?? openHome)(...parts);
}

/** @type {Player | null} */
let followed = null;
let following = new AbortController();

function follow() {
  following.abort();
  following = new AbortController();
  followed = currentPlayer();
  keepPushUp();
  if (!followed) return;
  for (const each of FOLLOWERS) each(followed, following.signal);
}

function keepUpWithPlayers() {
  if (currentPlayer()?.token === followed?.token) return redraw();
  // A first player is made in the midst of an action, which must go on.
  const isFirst = !followed && busy();
  follow();
  if (!isFirst) reopen();
}

addEventListener("languageswitch", () => notify(""));
addEventListener("languageswitch", keepPushUp);
// `storage` tells of what another window has done.
for (const change of ["playerschange", "storage"]) addEventListener(change, keepUpWithPlayers);
follow();
run({ open, header: drawHeader, above: (screen) => [drawCalls(screen), drawSomeone()], beckons: callsOnMe });
