// The page's side of the service worker. A page that comes over plain HTTP has none.
import { busy } from "../core/actions.js";
import { go } from "../core/page.js";
import { SERVER } from "../core/server.js";
import { waitingChallenges } from "../match/entering.js";

const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);

/** Nothing if the browser will not have one. */
export const registered = workers?.register(new URL("service-worker.js", SERVER)).then(
  () => workers.ready,
  () => undefined,
);

const matchInSight = () => (document.hidden ? null : location.hash.match(/^#\/match\/([^/]+)/)?.[1]?.toLowerCase());

workers?.addEventListener("message", ({ data, ports: [asker] }) => {
  if (asker) asker.postMessage(matchInSight());
  else if (data.open !== matchInSight()) go(`/match/${data.open}`);
});

async function takeDownNotification() {
  const tag = matchInSight();
  if (!tag || window.Notification?.permission !== "granted") return;
  for (const each of (await (await registered)?.getNotifications({ tag })) ?? []) each.close();
}

// An installed client may stay open for weeks, and has no button that reloads it.
let [servedBy, outdated] = [workers?.controller, false];

function reloadIfOutdated() {
  const hasTyped = [...document.querySelectorAll("input")].some((each) => each.matches(":read-write") && each.value !== each.defaultValue);
  if (outdated && !(busy() || waitingChallenges().length || hasTyped || document.querySelector("dialog[open]"))) location.reload();
}

workers?.addEventListener("controllerchange", () => {
  [servedBy, outdated] = [workers.controller, Boolean(servedBy)];
  reloadIfOutdated();
});

function onReturn() {
  takeDownNotification();
  reloadIfOutdated();
}

addEventListener("hashchange", onReturn);
document.addEventListener("visibilitychange", async () => {
  onReturn();
  if (!document.hidden) (await registered)?.update().catch(() => {});
});
takeDownNotification();
