// What this browser keeps of a match as it is played, to hold the server to it afterwards.
import * as api from "../core/api.js";
import { html, nothing } from "../core/page.js";
import { shrug } from "../core/persistence.js";
import { Notebook } from "../core/storage.js";
import { t } from "../words/index.js";
import { isOver } from "./headline.js";

const BETWEEN_RECEIPTS_MS = 10_000;
const RECEIPTS_A_MATCH = 8;

/** Each as it was first seen, which is the one that binds. @type {Notebook<string>} */
export const commitments = new Notebook("commitments", 100);
/** @type {Notebook<Receipt[]>} */
const receipts = new Notebook("receipts", 100);

/** The oldest first. @param {string} id */
export const receiptsOf = (id) => receipts.get(id) ?? [];

/**
 * Gives what to call with each view. A receipt covers all that came before it, so it replaces the
 * last one of the same sitting. Those of other sittings stay: the history may have changed between.
 * @param {View} opening
 */
export function keepEvidence({ id, commitment }) {
  if (!commitments.get(id)) commitments.set(id, commitment);
  let [ownLast, askedAt] = ["", -Infinity];

  /** @param {View} view */
  async function ask({ version, hash }) {
    const receipt = await api.receipt(id, version);
    if (receipt.hash !== hash) return;
    const kept = receiptsOf(id).filter((each) => each.hash !== ownLast && each.hash !== hash);
    // The earliest are the hardest to come by again.
    receipts.set(id, [...kept.slice(0, RECEIPTS_A_MATCH - 1), receipt]);
    ownLast = hash;
  }

  return (/** @type {View} */ view) => {
    const due = isOver(view) || performance.now() - askedAt > BETWEEN_RECEIPTS_MS;
    if (!view.table || !due || receiptsOf(id).some(({ hash }) => hash === view.hash)) return;
    askedAt = performance.now();
    ask(view).catch(shrug);
  };
}

/** @param {string} id */
export function drawDownloads(id) {
  const kept = receiptsOf(id).map((receipt, index) => ({
    receipt,
    file: `tapete-${id}-receipt-${index + 1}.json`,
  }));
  const command = [`tapete verify tapete-${id}.json`, ...kept.map(({ file }) => `--receipt ${file}`)];
  return html`<div class="stack">
      <a class="button primary" href=${api.exportAddress(id)} download="tapete-${id}.json">
        ${t.audit.theMatch}
      </a>
      ${kept.map(
        ({ receipt, file }) =>
          html`<a
            class="button"
            href="data:application/json,${encodeURIComponent(JSON.stringify(receipt))}"
            download=${file}
          >
            ${t.audit.receiptUpTo(receipt.version)}
          </a>`,
      )}
    </div>
    ${kept.length ? html`<p>${t.audit.whatReceiptsAre}</p>` : nothing}
    <p class="hint">${t.audit.checkItYourself}</p>
    <p class="command"><code>${command.join(" ")}</code></p>`;
}
