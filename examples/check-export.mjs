// Checks a Tapete export's commitment, chain and signature with WebCrypto alone.
// It does not know the games' rules: `tapete verify` checks those too.
//
//   node examples/check-export.mjs FILE       exits 0 valid, 1 invalid, 2 unreadable
//   import { checkExport } from "./check-export.mjs"

const utf8 = (text) => new TextEncoder().encode(text);
const hex = (buffer) =>
  Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, "0")).join("");

function bytes(text) {
  if (!/^([0-9a-f]{2})+$/.test(text)) throw new Error("expected lower-case hexadecimal");
  return Uint8Array.from(text.match(/../g), (pair) => parseInt(pair, 16));
}

/** RFC 8785: JSON.stringify, with each object's keys in order. */
export function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const member = (key) => `${JSON.stringify(key)}:${canonical(value[key])}`;
  return `{${Object.keys(value).sort().map(member).join(",")}}`;
}

async function firstBrokenLink(seed, entries) {
  const hmac = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", seed, hmac, false, ["sign"]);
  let previous = "";
  for (const [index, recorded] of entries.entries()) {
    const { hash, ...entry } = recorded ?? {};
    const message = utf8(`chain:${previous}${canonical(entry)}`);
    previous = hex(await crypto.subtle.sign(hmac, key, message));
    if (hash !== previous || entry.version !== index + 1) return index + 1;
  }
  return null;
}

/** Whether a receipt was signed by the `public_key` that it names. */
export async function isSigned({ signature, ...receipt }) {
  if (!/^[0-9a-f]{64} [0-9a-f]{128}$/.test(`${receipt.public_key} ${signature}`)) return false;
  const raw = bytes(receipt.public_key);
  const key = await crypto.subtle.importKey("raw", raw, "Ed25519", false, ["verify"]);
  const message = utf8(`tapete-receipt-v1:${canonical(receipt)}`);
  return crypto.subtle.verify("Ed25519", key, bytes(signature), message);
}

/** Gives `{valid, checks: [{name, ok, version}]}`, and throws for what is not an export. */
export async function checkExport({ format, match_id, game, seed, entries, receipt }) {
  if (format !== "tapete-match/1") throw new Error("not a tapete-match/1 export");
  const opening = entries[0]?.command ?? {};
  const promised = opening.commitment === hex(await crypto.subtle.digest("SHA-256", bytes(seed)));
  const broken = await firstBrokenLink(bytes(seed), entries);
  const claimed = [match_id, game, receipt.match_id, receipt.commitment];
  const logged = [opening.match_id, opening.game, opening.match_id, opening.commitment];
  const isForThisLog =
    canonical(claimed) === canonical(logged) &&
    receipt.version === entries.length &&
    receipt.hash === entries.at(-1)?.hash;
  const checks = [
    { name: "commitment", ok: promised, version: promised ? null : 1 },
    { name: "chain", ok: broken === null, version: broken },
    { name: "signature", ok: isForThisLog && (await isSigned(receipt)), version: null },
  ];
  return { valid: checks.every((check) => check.ok), checks };
}

async function main([, script, file]) {
  const [fs, url] = await Promise.all([import("node:fs"), import("node:url")]);
  const self = url.fileURLToPath(import.meta.url);
  if (!fs.existsSync(script) || fs.realpathSync(script) !== self) return;
  try {
    if (!file) throw new Error("usage: node check-export.mjs FILE");
    const data = fs.readFileSync(file === "-" ? 0 : file);
    const encoding = { fffe: "utf-16le", feff: "utf-16be" }[hex(data.subarray(0, 2))] ?? "utf-8";
    const verdict = await checkExport(JSON.parse(new TextDecoder(encoding).decode(data)));
    console.log(JSON.stringify(verdict, null, 2));
    process.exitCode = verdict.valid ? 0 : 1;
  } catch (error) {
    console.error(`Unreadable: ${error instanceof SyntaxError ? "not JSON" : error.message}`);
    process.exitCode = 2;
  }
}

if (globalThis.process?.argv?.[1]) await main(process.argv);
