// Who I am in this browser.
import { drawChimeSwitch } from "../alerts/chimes.js";
import { drawPushSwitch } from "../alerts/push.js";
import { form, heading, submitButton, toggle } from "../core/controls.js";
import { plainName } from "../core/names.js";
import { go, html, nothing, reopen } from "../core/page.js";
import { nullIf } from "../core/server.js";
import { doubtBlocks, drawBlocked } from "../talk/people.js";
import { t } from "../words/index.js";
import { drawErasure, drawSignOut, leave, openAccount } from "./account.js";
import { redeem } from "./devices.js";
import { asPlayer, become, currentPlayer, knownPlayers, lostPlayer, nameField, nameIn } from "./players.js";

/** @type {FetchScreen} */
export async function openMe() {
  const player = currentPlayer();
  const drawAccount = player && (await openAccount(player).catch(nullIf("banned")));
  let saved = false;
  doubtBlocks();

  /** @param {FormData} fields */
  async function saveName(fields) {
    await asPlayer(async () => (saved = true), nameIn(fields));
    if (!player) reopen();
  }

  function drawOwn() {
    if (player && !drawAccount) {
      return html`<p>${t.me.banned(plainName(player.name))}</p>
        ${drawSignOut([t.me.mayBeOnlyWayIn], () => leave(player))}`;
    }
    const save = submitButton(lostPlayer() === null ? t.me.save : t.me.beSomeoneNew);
    return html`${form("shareable", saveName, html`${nameField(false)} ${save}`)}
      <p class="hint" role="status">${saved ? t.me.saved : t.me.aboutTheName}</p>
      ${player ? drawAlerts(player) : nothing} ${drawAccount?.()} ${player ? drawBlocked() : nothing}`;
  }

  return {
    title: () => t.me.title,
    hushes: (subject) => subject === "recovery",
    draw: () =>
      html`<section class="paper narrow me">
        ${heading(t.me.title)} ${drawOwn()} ${drawCodeForm()} ${drawOthers()}
        ${player && drawAccount ? drawErasure(player) : nothing}
      </section>`,
  };
}

/** @param {Player} player */
const drawAlerts = (player) => html`<h2>${t.alerts.title}</h2>
  <div class="stack alerts">${drawChimeSwitch()} ${drawPushSwitch(player)}</div>`;

function drawCodeForm() {
  /** @param {FormData} fields */
  async function comeIn(fields) {
    const typed = String(fields.get("code")).trim();
    become(await redeem(typed.match(/#\/link\/([\w-]+)/)?.[1] ?? typed));
    go("/matches");
  }
  const field = html`<label class="field">
    ${t.me.codeFromElsewhere}
    <input name="code" required autocapitalize="characters" autocomplete="off" spellcheck="false" />
  </label>`;
  return html`<h2>${t.me.playedElsewhere}</h2>
    ${form("shareable", comeIn, html`${field} ${submitButton(t.carryOn)}`)}`;
}

function drawOthers() {
  const others = knownPlayers().filter(({ id }) => id !== currentPlayer()?.id);
  if (!others.length) return nothing;
  return html`<h2>${t.me.others}</h2>
    <div class="row">${others.map((each) => toggle(t.me.continueAs(plainName(each.name)), () => become(each)))}</div>`;
}
