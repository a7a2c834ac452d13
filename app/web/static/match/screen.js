// A match from its lobby to its audit. The game draws the board and the hand; this draws the rest.
import * as api from "../core/api.js";
import { button } from "../core/controls.js";
import { classes, html, nothing, redraw, thisVisit } from "../core/page.js";
import { seatedPlayer, unlessForgotten } from "../core/players.js";
import { gameCalled } from "../games.js";
import { forgetRoom, rememberRoom } from "../screens/room.js";
import { t } from "../words/index.js";
import { aftermath } from "./aftermath.js";
import { firstCommitment } from "./audit.js";
import { drawClock } from "./clock.js";
import { drawCover } from "./cover.js";
import { headline } from "./headline.js";
import { drawLobby } from "./lobby.js";
import { drawMenu } from "./menu.js";
import { Replay } from "./replay.js";
import { Sitting } from "./sitting.js";
import { Story } from "./story.js";
import { isOver } from "./stream.js";

export async function openMatch(id = "") {
  const watched = await api.view(id, null);
  const player = seatedPlayer(watched);
  const seated = player && (await unlessForgotten(player, () => api.view(id, player)));
  return seated ? sitDown(seated, player) : sitDown(watched, null);
}

/** The spectators' link shows no hand, even in a browser that holds a seat. */
export const openWatch = async (id = "") => sitDown(await api.view(id, null), null);

/** @param {View} opening @param {Player | null} player @returns {Promise<ScreenShown>} */
async function sitDown(opening, player) {
  const game = gameCalled(opening.game);
  const story = new Story(opening.id, player);
  const [table] = await Promise.all([game.layTable(opening), story.readUpTo(opening.version)]);
  const sitting = new Sitting(game, opening, player, keepUp);
  const replay = new Replay(sitting);
  const drawAftermath = aftermath(sitting, replay);

  function keepUp() {
    story.readUpTo(sitting.view.version);
    if (player && !sitting.mySeats.length) forgetRoom();
  }

  firstCommitment(opening);
  if (player) rememberRoom(opening);
  const signal = thisVisit();
  const ticking = setInterval(() => sitting.view.deadline && redraw(), 500);
  signal.addEventListener("abort", () => clearInterval(ticking));
  addEventListener("languageswitch", keepUp, { signal });

  function status() {
    if (replay.moment) return replay.headline();
    if (sitting.lingering) return table.outcome?.(sitting.moment) ?? "";
    if (isOver(sitting.view)) return t.matchOver;
    return headline(sitting.view, sitting.shared ? null : sitting.view.you);
  }

  /** @param {Scene} scene */
  function drawDock(scene) {
    const { view, shared } = sitting;
    if (replay.moment) return html`${table.hand(scene)} ${replay.drawControls()}`;
    if (sitting.lingering) {
      return button(t.carryOn, () => sitting.carryOn(), { kind: "button primary", focus: true });
    }
    if (isOver(view)) return drawAftermath();
    if (view.you === null) return shared ? drawCover(sitting) : html`<p>${t.watching}</p>`;
    if (!view.seats[view.you]?.in_play) return html`<p>${t.youResigned}</p>`;
    const hide = () => sitting.handTo(null);
    return html`${table.hand(scene)}
    ${shared ? button(t.hideMyCards, hide, { kind: "button quiet hide" }) : nothing}`;
  }

  function drawTable() {
    const moment = replay.moment ?? sitting.moment;
    const { view } = moment;
    const inRetrospect = sitting.lingering || replay.moment !== null;
    /** @type {Scene} */
    const scene = { ...moment, inRetrospect, play: (move) => sitting.sendAsSeen(move) };
    const mine = !inRetrospect && view.you !== null && view.awaiting.includes(view.you);
    return html`<div class="match ${game.id}" data-version=${view.version}>
      <div class=${classes({ status: true, mine })}>
        <h1 tabindex="-1" aria-live="polite">${status()}</h1>
        ${replay.moment ? nothing : drawClock(view)}
      </div>
      <div class="board">${view.table ? table.board(scene) : nothing}</div>
      ${story.draw(view.version)} ${drawMenu(sitting, table)}
      <div class="dock">
        <div class="warnings" role="alert">${view.table ? table.warnings?.(scene) : nothing}</div>
        ${drawDock(scene)}
      </div>
    </div>`;
  }

  return {
    title: () => `${status()} · ${game.name}`,
    draw: () => (sitting.view.status === "lobby" ? drawLobby(sitting) : drawTable()),
  };
}
