// What calls for me elsewhere: an invitation, or guests in a room that I host.
import { button, link } from "../core/controls.js";
import { nameAt } from "../core/names.js";
import { html } from "../core/page.js";
import { Problem, as } from "../core/server.js";
import { gameName } from "../games.js";
import { clockSetting } from "../match/clock.js";
import { enter } from "../match/entering.js";
import { t } from "../words/index.js";
import { invitations, myMatches } from "./news.js";
import { seatedPlayer } from "./players.js";

/** @import {Invitation} from "./news.js" */

/** The first of them, above the screen, unless it shows them itself or should not be disturbed. @param {ScreenShown} screen */
export function drawCalls({ hushes }) {
  const invited = [...invitations.values()].filter(({ match }) => !hushes?.(match.id));
  const rooms = [...myMatches.values()].filter((match) => hasGuests(match) && !hushes?.(match.id));
  const calls = [...invited.map(drawInvitation), ...rooms.map(drawRoom)];
  return html`<div class="calls" role="status">${calls[0]}</div>`;
}

/** @param {Summary | View} match */
function hasGuests(match) {
  const me = seatedPlayer(match)?.id;
  const hosting = match.host !== null && match.seats[match.host]?.player_id === me;
  const guests = match.seats.some(({ player_id }) => player_id && player_id !== me);
  return match.status === "lobby" && hosting && guests;
}

/** @param {Summary | View} match */
function drawRoom(match) {
  const player = seatedPlayer(match);
  const leave = () => player && as(player).match(match.id).send({ type: "leave" });
  return html`<div class="call">
    <p>${t.guestsWait(gameName(match.game))}</p>
    <div class="row">
      ${link(t.backToTheRoom, `/match/${match.id}`, "button primary")} ${button(t.leave, leave)}
    </div>
  </div>`;
}

/** @param {Invitation} invitation */
export function drawInvitation(invitation) {
  const { match } = invitation;
  const people = match.seats.flatMap(({ seat, bot }) => (bot ? [] : nameAt(match, seat)));
  const sentence =
    match.host === null ? t.invitesYou(t.list(people)) : t.wantsARematch(nameAt(match, match.host));
  return html`<div class="call">
    <p><b>${sentence}</b> ${gameName(match.game)} · ${clockSetting(match.turn_seconds)}</p>
    ${drawAnswers(invitation)}
  </div>`;
}

/** @param {Invitation} invitation */
export function drawAnswers({ match: { id }, player }) {
  /** @param {() => Promise<unknown>} answer */
  const closing = (answer) => async () => {
    try {
      await answer();
    } catch (error) {
      if (error instanceof Problem && !error.passing) invitations.delete(id);
      throw error;
    }
    invitations.delete(id);
  };
  const accept = closing(async () => enter((await as(player).accept(id)).opening));
  const decline = closing(() => as(player).decline(id));
  return html`<div class="row">
    ${button(t.accept, accept, { kind: "button primary", about: id })}
    ${button(t.decline, decline, { about: id })}
  </div>`;
}
