// What this browser has kept of a match, to hold the server to it afterwards.
import { button, openSheet, sheet } from "../core/controls.js";
import { html } from "../core/page.js";
import { as, patiently } from "../core/server.js";
import { Notebook } from "../core/storage.js";
import { t } from "../words/index.js";

/** Each as it was first seen, which is the one that binds. @type {Notebook<string>} */
export const commitments = new Notebook("commitments", 100);
/** Where earlier versions of the client kept what the library now does. @type {Notebook<Receipt[]>} */
const olderReceipts = new Notebook("receipts", 100);
/** @type {Notebook<string[]>} */
const olderStarts = new Notebook("starts", 100);

/** The receipts, and each attempt to start it as its version and its text. @param {string} id */
export async function keptOf(id) {
  const { receipts, starts } = await as(null).match(id).kept();
  return {
    receipts: [...(olderReceipts.get(id) ?? []), ...receipts],
    starts: [...(olderStarts.get(id) ?? []), ...starts.map((each) => `${each.version} ${each.entropy}`)],
  };
}

/** @param {string} id @param {Player | null} player */
export function drawDownload(id, player) {
  const download = `tapete-${id}.json`;
  async function save() {
    const evidence = { ...(await patiently(player).match(id).evidence()), receipts: (await keptOf(id)).receipts };
    const href = URL.createObjectURL(new Blob([JSON.stringify(evidence)], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download }).click();
    openSheet("download");
  }
  const about = html`<p>${t.audit.whatEvidenceIs}</p>
    <p class="hint">${t.audit.checkItYourself}</p>
    <p class="command"><code>tapete verify ${download}</code></p>`;
  return { button: button(t.download, save), sheet: sheet("download", t.download, about) };
}
