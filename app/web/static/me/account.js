// My ratings, my devices, and the ways in and out.
import { recoveryCalls } from "../calls/account.js";
import { drawCall } from "../calls/call.js";
import { noteTold } from "../calls/told.js";
import { drawRatings } from "../competition/rating.js";
import { Mistake } from "../core/actions.js";
import { confirmed } from "../core/confirming.js";
import { button, openSheet, shareable, sheet } from "../core/controls.js";
import { plainName } from "../core/names.js";
import { addressOf, go, html, nothing, redraw } from "../core/page.js";
import { every } from "../core/persistence.js";
import { Problem, as, lastingly } from "../core/server.js";
import { isOver } from "../match/headline.js";
import { dated, t } from "../words/index.js";
import { signOut } from "./devices.js";
import { myMatches } from "./news.js";
import { become, forget, readName, seatedPlayer } from "./players.js";
import { qrCode } from "./qr.js";

const LOOK_AGAIN_MS = 5_000;

/** Gives what draws it. @param {Player} player */
export async function openAccount(player) {
  const me = as(player);
  const read = () => Promise.all([me.request("GET", "/v1/players/me"), me.request("GET", "/v1/players/me/devices")]);
  let [own, devices] = await read();
  const { ratings } = await me.request("GET", "/v1/players/{id}", { id: player.id });
  // It may have been renamed on another device.
  become({ ...player, name: own.name });
  /** @type {() => Drawing} */
  let drawCode = () => nothing;

  async function readAgain() {
    const had = own.recovery_code_at;
    [own, devices] = await read();
    if (own.recovery_code_at || had) noteTold("recovery", own.recovery_code_at ? "made" : "ended");
  }

  /** @param {() => Drawing} draw */
  function show(draw) {
    drawCode = draw;
    redraw();
    openSheet("own-code");
  }

  async function showLink() {
    const { code } = await me.request("POST", "/v1/players/me/links");
    const address = addressOf(`/link/${encodeURIComponent(code)}`);
    const picture = await qrCode(address, t.me.qr);
    show(() => html`${picture}${shareable(t.me.linkCode, code)}<p>${t.me.scanOrType}</p>`);
  }

  async function showRecovery() {
    const { code } = await me.request("POST", "/v1/players/me/recovery-code");
    show(() => html`<p>${t.me.keepItSafe}</p>${shareable(t.me.recoveryCode, code)}`);
    await readAgain();
  }

  function drawRecovery() {
    const at = own.recovery_code_at;
    if (!at) return html`${button(t.me.makeRecoveryCode, showRecovery)}<p class="hint">${t.me.noRecoveryCode}</p>`;
    const question = html`<p>${t.me.sureToReplace(dated(at))}</p>`;
    return html`${confirmed(t.me.replaceRecoveryCode, question, showRecovery, { yes: t.me.yesReplace })}
      <p class="hint">${t.me.recoveryCodeOf(dated(at))}</p>`;
  }

  /** @param {Schema["Device"]} device */
  function drawDevice({ id, created_at, current, by_operator, made_recovery_code }) {
    const kind = current ? t.me.thisDevice : by_operator ? t.me.byOperator : t.me.otherDevice;
    const end = () => me.request("DELETE", "/v1/players/me/devices/{id}", { id }).then(readAgain);
    const isOnlyWayIn = devices.items.length === 1 && !own.recovery_code_at && !by_operator;
    const costs = current
      ? [isOnlyWayIn ? t.me.onlyWayIn : t.me.comeBackWithACode, hasMatches() && t.me.matchesGoOn]
      : [t.me.otherNeedsACode, made_recovery_code && t.me.endsRecoveryCode];
    return html`<li class=${current ? "own" : "other"}>
      <span><b>${kind}</b> <small>${t.me.since(dated(created_at))}</small></span>
      ${drawSignOut(costs, current ? () => leave(player) : end, id)}
    </li>`;
  }

  every(LOOK_AGAIN_MS, readAgain);
  return () =>
    html`${recoveryCalls(button(t.calls.makeANewOne, showRecovery, { kind: "button primary" })).map((call) => drawCall(call))}
      ${drawRatings(ratings)}
      <h2>${t.me.devices}</h2>
      <ul class="rows devices">
        ${devices.items.map(drawDevice)}
      </ul>
      ${button(t.me.onAnotherDevice, showLink)} ${drawRecovery()} ${sheet("own-code", t.me.yourCode, drawCode())}`;
}

const hasMatches = () => [...myMatches.values()].some((match) => seatedPlayer(match) && !isOver(match));

/** @param {(string | false)[]} costs @param {() => unknown} action @param {string} [about] */
export const drawSignOut = (costs, action, about) =>
  confirmed(t.me.signOut, costs.map((cost) => (cost ? html`<p>${cost}</p>` : nothing)), action, { yes: t.me.yesSignOut, about });

/** @param {Player} player */
export const leave = (player) => signOut(player).then(() => go("/"));

/** @param {Player} player */
export function drawErasure(player) {
  async function erase() {
    const refusal = await lastingly(player).request("DELETE", "/v1/players/me").catch((error) => error);
    // The try whose answer was lost ends the token too.
    if (refusal && !(refusal instanceof Problem && refusal.code === "unauthenticated")) throw refusal;
    if (refusal && (await readName(player.id))) throw new Mistake(t.me.notErased(plainName(player.name)));
    forget(player.token);
    go("/");
  }
  return confirmed(t.me.erase, html`<p>${t.me.sureToErase}</p>`, erase, { kind: "button quiet grave", yes: t.me.yesErase });
}
