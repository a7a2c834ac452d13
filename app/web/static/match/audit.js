// The server's verdict on a match, beside this browser's own. A check holds only if both say so.
import { checkExport, isByListedKey, isSigned, lastEntropy } from "../check-export.mjs";
import { button, openSheet, sheet } from "../core/controls.js";
import { nameAt } from "../core/names.js";
import { html, nothing, redraw } from "../core/page.js";
import { Problem, as, patiently } from "../core/server.js";
import { t } from "../words/index.js";
import { commitments, keptOf } from "./evidence.js";

/** @typedef {{name: string, ok: boolean | null, version: number | null}} Check */
/** @typedef {Check & {here: boolean, whose?: string}} Finding */
/** @typedef {Schema["Export"]} Export */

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
    const [verdict, exported, { receipts, starts }] = await Promise.all([
      patiently().request("GET", "/v1/matches/{id}/audit", { id: this.id }),
      exportOf(this.id),
      keptOf(this.id),
    ]);
    const own = exported ? await this.#checkHere(exported, receipts) : [];
    this.#findings = verdict.checks.map((servers) => {
      if (servers.name === "deal") return this.#dealFinding(servers, own, exported, starts);
      const ours = own.find(({ name }) => name === servers.name);
      const oursCounts = ours && (ours.ok === false || servers.ok !== false);
      return oursCounts ? { ...ours, here: true } : { ...servers, here: false };
    });
    redraw();
    openSheet("audit");
  }

  /**
   * Either side's doubt leaves the deal unproven, and so does any fault that this browser found.
   * @param {Check} servers @param {Check[]} own @param {Export | null} exported @param {string[]} starts @returns {Finding}
   */
  #dealFinding(servers, own, exported, starts) {
    const ours = own.find(({ name }) => name === "deal");
    const agreed = servers.ok && ours?.ok !== null && own.every(({ ok }) => ok !== false);
    const last = agreed && exported && lastEntropy(exported.entries);
    // If this browser started the match, the log must have its text, at the version that it asked for.
    const isAsSent = last && (!starts.length || starts.includes(`${last.version} ${last.text}`));
    if (!isAsSent) return { ...servers, ok: null, here: false };
    return { ...servers, here: Boolean(ours), whose: nameAt(last, last.seat) };
  }

  /** @param {Export} exported @param {Receipt[]} receipts @returns {Promise<Check[]>} */
  async #checkHere(exported, receipts) {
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
    return [...checks, ...(await receiptChecks(exported, receipts))];
  }
}

/** A match too damaged to export is left to the server's verdict. @param {string} id */
const exportOf = (id) =>
  patiently().request("GET", "/v1/matches/{id}/export", { id }).catch((error) => {
    if (error instanceof Problem) return null;
    throw error;
  });

/** @param {Export} exported @returns {Promise<Check[]>} */
async function cryptographicChecks(exported) {
  if (!crypto.subtle) return [];
  // Older browsers lack Ed25519. Given no signature, the checker does not reach for it.
  const unsigned = async () => {
    const { checks } = await checkExport({ ...exported, receipt: {}, signatures: [] });
    return checks.filter(({ name }) => name !== "signature" && name !== "authors");
  };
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
  // A server may replace its key, and then goes on listing the old one for what it signed until then.
  const listed = (await as(null).request("GET", "/v1/keys")).items;
  const sameSigner = [receipt, ...kept].every((each) => isByListedKey(each, listed));
  return [
    { name: "receipts", ok: version === null && signed.every(Boolean), version },
    { name: "public_key", ok: sameSigner, version: null },
  ];
}

/** @param {Finding[]} findings */
function drawFindings(findings) {
  const valid = findings.every(({ ok }) => ok !== false);
  const fair = findings.some(({ name, ok }) => name === "deal" && ok);
  return html`<p class="verdict ${valid ? (fair ? "passed" : "") : "failed"}">
      ${valid ? t.audit.valid : t.audit.invalid} ${valid && !fair ? t.audit.dealUnproven : nothing}
    </p>
    ${crypto.subtle ? nothing : html`<p>${t.audit.noWebCrypto}</p>`}
    <ul class="findings">
      ${findings.map(drawFinding)}
    </ul>
    <p class="hint">${t.audit.downloadToCheck}</p>`;
}

/** @param {Finding} finding */
function drawFinding({ name, ok, version, here, whose }) {
  const outcome = ok === null ? "skipped" : ok ? "passed" : "failed";
  const source = here ? t.audit.here : t.audit.serversWord;
  const lacking = { deal: t.audit.serverCouldChoose, authors: t.audit.someUnsigned }[name];
  return html`<li class=${outcome} data-check=${name}>
    <span class="mark" role="img" aria-label=${t.audit[outcome]}>
      ${{ passed: "✓", failed: "✕", skipped: "–" }[outcome]}
    </span>
    <span>${whose ? t.audit.entropyOf(whose) : (t.audit.checks[name] ?? name)}</span>
    <small class=${here ? "here" : ""}>
      ${ok === null ? (lacking ?? t.audit.nothingToCompare) : source}
      ${ok === false && version ? t.audit.atEntry(version) : nothing}
    </small>
  </li>`;
}
