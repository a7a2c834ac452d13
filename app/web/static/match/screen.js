// A match from its lobby to its audit. The game draws the board and the hand; this draws the rest.
import { noteSeen } from "../calls/matches.js";
import { explain } from "../core/actions.js";
import { button, impasse, link, toggle } from "../core/controls.js";
import { fly } from "../core/motion.js";
import {
  classes,
  html,
  nothing,
  readdress,
  redraw,
  reopen,
  thisVisit,
  turnThePage,
} from "../core/page.js";
import { Problem, nullIf, patiently } from "../core/server.js";
import { gameCalled } from "../games.js";
import { onNews } from "../me/news.js";
import { seatedPlayer } from "../me/players.js";
import { homeLink } from "../screens/header.js";
import { Conversation } from "../talk/conversation.js";
import { t } from "../words/index.js";
import { Aftermath } from "./aftermath.js";
import { Audit } from "./audit.js";
import { drawClock, drawClockWarning, isFast, isRunningOut } from "./clock.js";
import { drawCover, nextToHold } from "./cover.js";
import { rememberRoom, takeHandedOver } from "./entering.js";
import { commitments } from "./evidence.js";
import { headline, isOver } from "./headline.js";
import { Lobby } from "./lobby.js";
import { entriesOf } from "./log.js";
import { drawMenu } from "./menu.js";
import { drawOnward, matchesAfter } from "./onward.js";
import { watchPresence } from "./presence.js";
import { ENTRIES_KEPT, recentTo, timeoutsOf } from "./recent.js";
import { Replay } from "./replay.js";
import { Sitting } from "./sitting.js";
import { Story } from "./story.js";

/** A lobby's address has its room's code, so that it is a way in for whoever it is sent to. */
export const openMatch = (id = "", code = "") =>
  unlessDamaged(id, async () => {
    const handed = takeHandedOver(id);
    const watched = handed ?? (await patiently().match(id).view());
    const player = seatedPlayer(watched);
    const seated = player && (handed ?? (await patiently(player).match(id).view().catch(nullIf("banned"))));
    return seated ? sitDown(seated, player, code) : sitDown(watched, null, code);
  });

/** The spectators' link shows no hand, even in a browser that holds a seat. */
export const openWatch = (id = "") =>
  unlessDamaged(id, async () => sitDown(await patiently().match(id).view(), null, ""));

/**
 * A match that the server cannot read is the one most worth auditing.
 * @param {string} id @param {() => Promise<ScreenShown>} open @returns {Promise<ScreenShown>}
 */
const unlessDamaged = (id, open) =>
  open().catch((error) => {
    if (!(error instanceof Problem) || error.status !== 500) throw error;
    const audit = new Audit(id, null);
    const ways = () => html`${toggle(t.tryAgain, reopen)} ${audit.draw()}`;
    return { title: () => t.cannotOpen, draw: () => impasse(t.cannotOpen, explain(error), ways()) };
  });

/** An erasure or a void changes what is on screen with no new version. @param {Summary | View} news @param {View} shown */
const rewrites = (news, shown) =>
  news.id === shown.id &&
  news.version >= shown.version &&
  ((news.voided && !shown.voided && isOver(shown)) ||
    (shown.status !== "lobby" && news.seats.some(({ seat, name }) => name !== shown.seats[seat]?.name)));

/** @param {View} opening @param {Player | null} player @param {string} code @returns {Promise<ScreenShown>} */
async function sitDown(opening, player, code) {
  const game = gameCalled(opening.game);
  const story = new Story(opening.id, player);
  const after = Math.max(opening.version - ENTRIES_KEPT, 0);
  const [table, entries] = await Promise.all([
    game.layTable(opening),
    entriesOf(opening.id, after, opening.version - after),
  ]);
  const signal = thisVisit();
  const sitting = new Sitting(game, opening, player, entries, show);
  const replay = new Replay(sitting, (moment) => fly(table.flights?.(moment) ?? []));
  const isAway = watchPresence(sitting);
  const conversation = new Conversation(sitting);
  const lobby = new Lobby(sitting, isAway, code, conversation);
  const aftermath = new Aftermath(sitting, replay);
  if (!commitments.get(opening.id)) commitments.set(opening.id, opening.commitment);
  let stage = opening.status;

  /** @param {View} view */
  function keepUp(view) {
    story.readUpTo(view.version);
    if (isOver(view)) aftermath.begin();
    if (!player) return;
    noteSeen(view);
    rememberRoom(view);
    if (view.status === "lobby" || stage === "lobby") {
      readdress(`/match/${view.id}${view.code ? `/${view.code}` : ""}`);
    }
  }

  /** @param {Moment} moment */
  function show(moment) {
    keepUp(moment.view);
    if (stage === "lobby" && moment.view.status !== "lobby") turnThePage();
    else redraw();
    stage = moment.view.status;
    fly(table.flights?.(moment) ?? []);
  }

  keepUp(opening);
  onNews((matches) => matches.some((match) => rewrites(match, sitting.view)) && reopen());
  // The story and the table's words come from the server, in one language.
  addEventListener("languageswitch", reopen, { signal });

  function status() {
    if (replay.moment) return replay.headline();
    if (sitting.lingering) return table.outcome?.(sitting.moment) ?? "";
    if (isOver(sitting.view)) return sitting.view.started_at ? t.matchOver : t.neverStarted;
    return headline(sitting.view, sitting.shared ? null : sitting.view.you);
  }

  /** @param {Scene} scene */
  function drawDock(scene) {
    const { view, shared } = sitting;
    if (replay.moment) return html`${table.hand(scene)} ${replay.drawControls()}`;
    if (sitting.lingering) {
      return button(t.carryOn, () => sitting.carryOn(), { kind: "button primary", focus: true });
    }
    if (isOver(view)) return aftermath.draw();
    if (view.you === null) return shared ? drawCover(sitting) : html`<p>${t.watching}</p>`;
    const leftBy = sitting.wayOutOf(view.you);
    if (leftBy) return html`<p>${t.youLeft[leftBy]} ${t.othersPlayOn}</p>${link(t.newMatch, "/")}`;
    return table.hand(scene);
  }

  /** @returns {Scene} */
  function sceneNow() {
    const moment = replay.moment ?? sitting.moment;
    const { view, entry } = moment;
    const seat = view.you ?? nextToHold(sitting);
    const replayed = entry ? recentTo([entry], null, view.version) : [];
    return {
      ...moment,
      inRetrospect: sitting.lingering || replay.moment !== null,
      recent: replay.moment ? replayed : recentTo(sitting.entries, seat, view.version),
      isAway,
      viewAt: (version) => sitting.viewAt(version, view.you),
      play: (move) => sitting.sendAsSeen(move),
    };
  }

  function drawTable() {
    const scene = sceneNow();
    const { view, inRetrospect, recent } = scene;
    const mine = !inRetrospect && view.you !== null && view.awaiting.includes(view.you);
    const seat = view.you ?? nextToHold(sitting);
    const hide = { kind: "button hide", atOnce: true, label: t.hideMyCards };
    return html`<div class="match ${game.look}" data-version=${view.version}>
      <div class="layout">
        <div class=${classes({ status: true, mine })}>
          ${homeLink()}
          <h1 tabindex="-1" aria-live="polite">${status()}</h1>
          ${replay.moment ? nothing : drawClock(view)}
          ${sitting.shared && view.you !== null ? toggle(t.hide, () => sitting.cover(), hide) : nothing}
        </div>
        <div class="felt">
          <div class="board">${view.table ? table.board(scene) : nothing}</div>
          ${drawMenu(sitting, table)}
        </div>
        <div class="voices">
          ${story.draw(scene, (sitting.lingering && table.sentencesAhead?.(scene)) || 0)} ${conversation.drawAtTable()}
        </div>
        <div class="dock">
          <div class="warnings" role="alert">
            ${inRetrospect ? nothing : drawClockWarning(game, view, seat, timeoutsOf(recent, seat))}
            ${view.table ? table.warnings?.(scene) : nothing}
          </div>
          ${drawOnward(sitting.view)} ${drawDock(scene)}
        </div>
      </div>
    </div>`;
  }

  return {
    title: () => `${status()} · ${game.name}`,
    hushes: (id) =>
      (id === opening.id && (player !== null || !seatedPlayer(sitting.view))) ||
      id === aftermath.rematchId ||
      lobby.shows(id) ||
      matchesAfter(sitting.view).some((next) => next.id === id && !isFast(next.turn_seconds) && !isRunningOut(next)),
    draw: () => (sitting.view.table ? drawTable() : lobby.draw()),
  };
}
