// A call tells me, on any screen, that something has started, has ended or waits for me.
// Calls follow from how things stand, so none is missed by being away or by a reload.
import { tournamentCalls } from "../competition/my-tournaments.js";
import { seekCalls } from "../competition/seeking.js";
import { link } from "../core/controls.js";
import { NEVER } from "../core/countdown.js";
import { html, nothing } from "../core/page.js";
import { t } from "../words/index.js";
import { accountCalls, recoveryCalls } from "./account.js";
import { drawCall } from "./call.js";
import { invitationCalls } from "./invitations.js";
import { matchCalls } from "./matches.js";
import { toldOf } from "./told.js";

/** The most urgent first and the oldest news last, without those that I have seen or put away. */
export function calls() {
  const all = [...accountCalls(), ...invitationCalls(), ...matchCalls(), ...tournamentCalls(), ...seekCalls(), ...recoveryCalls()];
  all.sort((a, b) => (a.until ?? NEVER).localeCompare(b.until ?? NEVER) || (b.at ?? NEVER).localeCompare(a.at ?? NEVER));
  return all.filter(({ subject, stage }) => toldOf(subject) !== stage);
}

/** The first of those that the screen does not show itself. @param {ScreenShown} screen */
export function drawCalls({ hushes }) {
  const [first, ...rest] = calls().filter(({ subject }) => !hushes?.(subject));
  return html`<div class="calls" role="status">
    ${first ? drawCall(first) : nothing} ${rest.length ? link(t.calls.more(rest.length), "/matches", "more") : nothing}
  </div>`;
}
