// The server's verdict on a match, with this browser's own in its place wherever it has one.
import { checkExport } from "../check-export.mjs";
import * as api from "../core/api.js";
import { html, nothing } from "../core/page.js";
import { keep, recall } from "../core/storage.js";
import { t } from "../words/index.js";

/** @typedef {{name: string, ok: boolean | null, version: number | null, here: boolean}} Finding */

const COMMITMENTS_KEPT = 100;

/** The commitment as this browser first saw it, which is the one that binds. @param {View} view */
export function firstCommitment({ id, commitment }) {
  /** @type {[id: string, commitment: string][]} */
  const seen = recall("commitments", []);
  const first = new Map(seen).get(id);
  if (!first) keep("commitments", [[id, commitment], ...seen].slice(0, COMMITMENTS_KEPT));
  return first ?? commitment;
}

/** @param {View} view the last of the match @returns {Promise<Finding[]>} */
export async function audit(view) {
  const [verdict, own] = await Promise.all([api.audit(view.id), checkHere(view)]);
  const taken = verdict.checks.filter(({ name }) => !own.some((check) => check.name === name));
  return [
    ...own.map((check) => ({ ...check, here: true })),
    ...taken.map((check) => ({ ...check, here: false })),
  ];
}

/** @param {View} view */
async function checkHere(view) {
  if (!crypto.subtle) return [];
  const exported = await api.exported(view.id);
  const checks = await checkExport(exported).then(
    (verdict) => verdict.checks,
    // Older browsers lack Ed25519. Without a receipt the checker does not reach for it.
    async () =>
      (await checkExport({ ...exported, receipt: {} })).checks.filter(
        ({ name }) => name !== "signature",
      ),
  );
  const opening = exported.entries[0]?.command;
  // An export that is sound in itself must also be of the match that this browser was shown.
  /** @type {Record<string, boolean>} */
  const asShown = {
    commitment: opening?.type === "create" && opening.commitment === firstCommitment(view),
    chain: exported.entries.at(-1)?.hash === view.hash,
  };
  return checks.map((check) => ({ ...check, ok: check.ok && (asShown[check.name] ?? true) }));
}

/** @param {Finding[]} findings */
export function drawAudit(findings) {
  const valid = findings.every(({ ok }) => ok !== false);
  return html`<p class="verdict ${valid ? "passed" : "failed"}">
      ${valid ? t.audit.valid : t.audit.invalid}
    </p>
    ${crypto.subtle ? nothing : html`<p>${t.audit.noWebCrypto}</p>`}
    <ul class="findings">
      ${findings.map(drawFinding)}
    </ul>
    <p class="hint">${t.audit.checkItYourself} <code>tapete verify</code></p>`;
}

/** @param {Finding} finding */
function drawFinding({ name, ok, version, here }) {
  const outcome = ok === null ? "skipped" : ok ? "passed" : "failed";
  const source = here ? t.audit.here : t.audit.serversWord;
  return html`<li class=${outcome} data-check=${name}>
    <span class="mark" role="img" aria-label=${t.audit[outcome]}>
      ${{ passed: "✓", failed: "✕", skipped: "–" }[outcome]}
    </span>
    <span>${t.audit.checks[name] ?? name}</span>
    <small class=${here ? "here" : ""}>
      ${ok === null ? t.audit.nothingToCompare : source}
      ${ok === false && version ? t.audit.atEntry(version) : nothing}
    </small>
  </li>`;
}
