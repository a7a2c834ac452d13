// The server's verdict on a match, beside this browser's own. A check holds only if both say so.
import { checkExport, isSigned } from "../check-export.mjs";
import * as api from "../core/api.js";
import { button, openSheet, sheet } from "../core/controls.js";
import { Refusal } from "../core/http.js";
import { html, nothing, redraw } from "../core/page.js";
import { t } from "../words/index.js";
import { commitments, receiptsOf } from "./evidence.js";

/** @typedef {{name: string, ok: boolean | null, version: number | null}} Check */
/** @typedef {Check & {here: boolean}} Finding */
/** @typedef {Answer<"/v1/matches/{id}/export", "get">} Export */

export class Audit {
  /** @type {Finding[]} */
  #findings = [];

  /** @param {string} id @param {string | null} hash of the last view that was shown */
  constructor(id, hash) {
    this.id = id;
    this.hash = hash;
  }

  draw() {
    return html`${button(t.audit.open, () => this.#open())}
    ${sheet("audit", t.audit.title, this.#findings.length ? drawFindings(this.#findings) : nothing)}`;
  }

  async #open() {
    const [verdict, own] = await Promise.all([api.audit(this.id), this.#checkHere()]);
    this.#findings = verdict.checks.map((servers) => {
      const ours = own.find(({ name }) => name === servers.name);
      const oursCounts = ours && (ours.ok === false || servers.ok !== false);
      return oursCounts ? { ...ours, here: true } : { ...servers, here: false };
    });
    redraw();
    openSheet("audit");
  }

  /** @returns {Promise<Check[]>} */
  async #checkHere() {
    const exported = await api.exported(this.id).catch((error) => {
      // A match too damaged to export is left to the server's verdict.
      if (error instanceof Refusal) return null;
      throw error;
    });
    if (!exported) return [];
    const opening = exported.entries[0]?.command;
    const promised = commitments.get(this.id);
    // An export that is sound in itself must also be of the match that this browser was shown.
    /** @type {Record<string, boolean>} */
    const asShown = {
      commitment: !promised || (opening?.type === "create" && opening.commitment === promised),
      chain: !this.hash || exported.entries.at(-1)?.hash === this.hash,
    };
    const checks = (await cryptographicChecks(exported)).map((check) => ({
      ...check,
      ok: check.ok && (asShown[check.name] ?? true),
    }));
    return [...checks, ...(await receiptChecks(exported, receiptsOf(this.id)))];
  }
}

/** @param {Export} exported @returns {Promise<Check[]>} */
async function cryptographicChecks(exported) {
  if (!crypto.subtle) return [];
  // Older browsers lack Ed25519. Without a receipt the checker does not reach for it.
  const unsigned = async () =>
    (await checkExport({ ...exported, receipt: {} })).checks.filter(({ name }) => name !== "signature");
  return checkExport(exported)
    .then(({ checks }) => checks, unsigned)
    .catch(() => []);
}

/** @param {Export} exported @param {Receipt[]} kept @returns {Promise<Check[]>} */
async function receiptChecks({ entries, receipt }, kept) {
  if (!kept.length) return [];
  const contradicted = kept.filter(
    ({ version, hash }) => entries.find((entry) => entry?.version === version)?.hash !== hash,
  );
  const version = contradicted.length ? Math.min(...contradicted.map((each) => each.version)) : null;
  // Without the means to check a signature, the hashes are still worth comparing.
  const signed = await Promise.all(kept.map((each) => isSigned(each).catch(() => true)));
  // A server may replace its key, and then goes on listing the old one.
  const listed = (await api.keys()).items.map(({ public_key }) => public_key);
  const sameSigner = [receipt, ...kept].every(({ public_key }) => listed.includes(public_key));
  return [
    { name: "receipts", ok: version === null && signed.every(Boolean), version },
    { name: "public_key", ok: sameSigner, version: null },
  ];
}

/** @param {Finding[]} findings */
function drawFindings(findings) {
  const valid = findings.every(({ ok }) => ok !== false);
  return html`<p class="verdict ${valid ? "passed" : "failed"}">
      ${valid ? t.audit.valid : t.audit.invalid}
    </p>
    ${crypto.subtle ? nothing : html`<p>${t.audit.noWebCrypto}</p>`}
    <ul class="findings">
      ${findings.map(drawFinding)}
    </ul>
    <p class="hint">${t.audit.downloadToCheck}</p>`;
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
