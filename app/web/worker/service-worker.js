// Shows pushes, and opens their matches. It handles no request and has no cache, so it can keep
// neither a hand nor an old client.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// A page that the browser has put to sleep never answers.
const PATIENCE_MS = 500;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("push", (event) => event.waitUntil(show(event.data?.json())));
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openMatch(event.notification.tag));
});

/** @param {{match_id: string, title: string, body: string}} notice */
async function show({ match_id, title, body }) {
  if ((await Promise.all((await pages()).map(matchInSight))).includes(match_id)) return;
  // A match has one notification, and its latest news sounds again.
  const options = { body, tag: match_id, renotify: true, icon: "static/icons/192.png" };
  await worker.registration.showNotification(title, options);
}

/** @param {string} id */
async function openMatch(id) {
  const [page] = await pages();
  if (!page) return worker.clients.openWindow(`./#/match/${id}`);
  page.postMessage({ open: id });
  return page.focus();
}

/** The client's windows, the last one used first. The console and the API's page are not among them. */
async function pages() {
  const all = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return all.filter(({ url }) => url.split(/[?#]/)[0] === worker.registration.scope);
}

/** It must be asked, since its `url` may not follow its hash. @param {WindowClient} page */
const matchInSight = (page) =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    page.postMessage({}, [port2]);
    setTimeout(resolve, PATIENCE_MS);
  });
