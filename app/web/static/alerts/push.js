// Notifications while the page is closed. A browser has one subscription, which is its present player's.
import { Mistake } from "../core/actions.js";
import { confirmed } from "../core/confirming.js";
import { button } from "../core/controls.js";
import { html, nothing } from "../core/page.js";
import { as, lastingly } from "../core/server.js";
import { Notebook } from "../core/storage.js";
import { currentPlayer, knownPlayers } from "../me/players.js";
import { t } from "../words/index.js";
import { registered } from "./worker.js";

/** Whether each player of this browser has asked for them. @type {Notebook<boolean>} */
const wanted = new Notebook("push", 50);
const isPossible = Boolean(registered && "PushManager" in window && "Notification" in window);
/** @param {Player} player */
const isOn = (player) => isPossible && Notification.permission === "granted" && wanted.get(player.id);

/** @param {Player} player */
async function subscribe(player) {
  const { public_key } = await lastingly().request("GET", "/v1/push-key");
  const manager = (await registered)?.pushManager;
  const ask = async () => manager?.subscribe({ userVisibleOnly: true, applicationServerKey: public_key });
  const subscription = await ask()
    // It has one for another key, as when another server had this address.
    .catch((error) => (error.name === "InvalidStateError" ? unsubscribe().then(ask) : undefined))
    .catch(() => undefined);
  if (!subscription) throw new Mistake(t.alerts.noService);
  const { endpoint, keys } = /** @type {Schema["PushSubscription"]} */ (/** @type {unknown} */ (subscription.toJSON()));
  await lastingly(player).request("PUT", "/v1/players/me/push", { body: { endpoint, keys } });
}

/** The server is told too. It has already dropped the subscription of a device that has signed out. */
async function unsubscribe() {
  const registration = await registered;
  if (!(await (await registration?.pushManager.getSubscription())?.unsubscribe())) return;
  for (const each of (await registration?.getNotifications()) ?? []) each.close();
  await Promise.allSettled(knownPlayers().filter(isOn).map((each) => lastingly(each).request("DELETE", "/v1/players/me/push")));
}

/** A subscription may have lapsed, and the player or the language may be another. */
export function keepPushUp() {
  const player = currentPlayer();
  if (!isPossible || Notification.permission !== "granted") return;
  // Whatever stands in the way now, the next visit tries again.
  (player && isOn(player) ? subscribe(player) : unsubscribe()).catch(() => {});
}

/** @param {Player} player */
async function turnOn(player) {
  if ((await Notification.requestPermission()) !== "granted") throw new Mistake(t.alerts.notAllowed);
  await subscribe(player);
  wanted.set(player.id, true);
}

/** @param {Player} player */
async function turnOff(player) {
  await as(player).request("DELETE", "/v1/players/me/push");
  wanted.set(player.id, false);
  await unsubscribe();
}

/** For where someone waits, unless they have decided. It explains before the browser asks. */
export function drawPushOffer(kind = "button") {
  const player = currentPlayer();
  if (!player || !isPossible || Notification.permission === "denied" || isOn(player) || wanted.get(player.id) === false) return nothing;
  const look = { kind, yes: t.alerts.yes, no: t.alerts.notNow, harmless: true };
  return confirmed(t.alerts.notifyMe, html`<p>${t.alerts.why}</p>`, () => turnOn(player), look);
}

/** @param {Player} player */
export function drawPushSwitch(player) {
  const hint = (/** @type {string} */ text) => html`<p class="hint" role="status">${text}</p>`;
  if (!isPossible) return hint(isSecureContext ? t.alerts.installFirst : t.alerts.needsHttps);
  if (Notification.permission === "denied") return hint(t.alerts.notAllowed);
  if (isOn(player)) return html`${hint(t.alerts.areOn)} ${button(t.alerts.stop, () => turnOff(player))}`;
  return html`${hint(t.alerts.why)} ${button(t.alerts.notifyMe, () => turnOn(player))}`;
}
