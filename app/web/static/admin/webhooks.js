// Where the feed is pushed to.
import { confirmed } from "../core/confirming.js";
import { shareable } from "../core/controls.js";
import { html, nothing } from "../core/page.js";
import { every } from "../core/persistence.js";
import { ask } from "./api.js";
import { bad, code, field, good, panel, screen, table, theirs, typed, when } from "./parts.js";
import { w } from "./words.js";

const LOOK_AGAIN_MS = 4_000;
const WEBHOOKS = "/v1/admin/webhooks";

export async function openWebhooks() {
  /** @type {Schema["Webhook"][]} */
  let webhooks = [];
  let secret = "";
  const read = async () => (webhooks = (await ask("GET", WEBHOOKS)).items);

  /** @param {FormData} fields */
  async function add(fields) {
    const types = /** @type {Schema["ItemType"][] | null} */ (typed(fields, "types").match(/\w+/g));
    ({ secret } = await ask("POST", WEBHOOKS, { body: { url: typed(fields, "url"), types } }));
    await read();
  }

  /** @param {Schema["Webhook"]} webhook */
  function rowOf(webhook) {
    const { id, url, types, position, active } = webhook;
    /** @param {string} title @param {string} question @param {() => Promise<unknown>} change */
    const action = (title, question, change) =>
      confirmed(title, html`<p>${code(url)}</p><p>${question}</p>`, () => change().then(read), { about: id });
    const turningOn = () => ask("PATCH", `${WEBHOOKS}/{id}`, { id, body: { active: true } });
    const actions = html`${active ? nothing : action(w().turnOn, w().turnOnQuestion, turningOn)}
    ${action(w().end, w().endQuestion, () => ask("DELETE", `${WEBHOOKS}/{id}`, { id }))}`;
    return [stateOf(webhook), code(url), types.join(", "), position, actions];
  }

  function draw() {
    const fields = [field("URL", "url"), field(w().onlyTypes, "types")];
    return panel("", [
      table([w().status, "URL", w().types, w().position, w().action], webhooks.map(rowOf)),
      secret ? shareable(w().secretMade, secret) : nothing,
      html`<div class="row">${confirmed(w().addWebhook, fields, add)}</div>`,
    ]);
  }

  await read();
  every(LOOK_AGAIN_MS, read);
  return screen(() => "Webhooks", draw);
}

/** @param {Schema["Webhook"]} webhook */
function stateOf({ active, failing_since, last_error }) {
  if (!active) return [bad(w().turnedOff), " ", theirs(last_error ?? "")];
  if (!failing_since) return good(w().working);
  return [bad([w().failingSince, " ", when(failing_since)]), " ", theirs(last_error ?? "")];
}
