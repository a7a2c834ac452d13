// Checks a Tapete export's commitment, chain, signature, entropy and erasures with WebCrypto alone.
// It does not know the games' rules, so only `tapete verify` shows that the cards fit the seed.
//
//   node examples/check-export.mjs FILE [--receipt FILE]...
//   import { checkExport } from "./check-export.mjs"
//
// It exits 0 if the export is valid, 1 if it is invalid, and 2 if it is unreadable.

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

const sha256 = async (data) => hex(await crypto.subtle.digest("SHA-256", data));

async function hmacWith(seed) {
  const hmac = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", seed, hmac, false, ["sign"]);
  return async (text) => hex(await crypto.subtle.sign(hmac, key, utf8(text)));
}

/** An erased entry keeps the hash that it had, and the next is chained on that. */
async function firstBrokenLink(hmac, entries, erased) {
  let previous = "";
  for (const [index, recorded] of entries.entries()) {
    const { hash, ...entry } = recorded ?? {};
    if (erased.includes(index + 1)) previous = hash;
    else previous = await hmac(`chain:${previous}${canonical(entry)}`);
    if (hash !== previous || entry.version !== index + 1) return index + 1;
  }
  return null;
}

const SENDER = new Map([
  ["create", "creator"],
  ["join", "player"],
]);
const isErased = (id) => typeof id === "string" && id.startsWith("00000000-");
const seatsAPerson = (event) => event.type === "seat_taken" && event.bot === null;
const closingEvent = (entry) =>
  entry?.events?.find?.((event) => ["match_started", "match_ended"].includes(event?.type));
const orNull = async (attempt) => attempt().catch(() => null); // A forged entry has any shape.

/** Whether somebody in the entry is erased, and everybody else is as first recorded. */
async function isRightlyErased(hmac, { command, events, erased, hash }) {
  if (erased !== true || typeof hash !== "string" || !SENDER.has(command.type)) return false;
  const { id, name } = command[SENDER.get(command.type)];
  const people = [[id, name], ...(command.invite ?? []).map((invited) => [invited, null])];
  for (const [place, person] of people.entries()) {
    const fingerprint = await hmac(`person:${canonical(person)}`);
    if (!isErased(person[0]) && events[0].fingerprints[place] !== fingerprint) return false;
  }
  return (
    people.some((person) => isErased(person[0])) &&
    (name === "Erased" || !isErased(id)) &&
    (command.local_players ?? []).every((local) => local === name) &&
    events.filter(seatsAPerson).every((seat) => seat.player_id === id && seat.name === name)
  );
}

/** The digest of these entries, each with its hash and without its names and ids. */
async function lobbyDigest(entries) {
  let digest = "";
  for (const entry of structuredClone(entries)) {
    const { command, events } = entry;
    delete entry.erased;
    if (SENDER.has(command.type)) {
      Object.assign(command[SENDER.get(command.type)], { id: null, name: null });
      command.local_players?.fill(null);
      command.invite?.fill(null);
      for (const seat of events.filter(seatsAPerson)) seat.player_id = seat.name = null;
    }
    digest = await sha256(utf8(`lobby:${digest}${canonical(entry)}`));
  }
  return digest;
}

/** The versions that are rightly erased, and the `erasure` check if any entry has the mark. */
async function checkErasure(hmac, entries, allowed) {
  const closedAt = entries.findIndex(closingEvent) + 1;
  const [erased, misused] = [[], []];
  for (const [index, entry] of entries.entries()) {
    if (entry?.erased === undefined) continue;
    const inLobby = allowed && (!closedAt || index < closedAt);
    const right = inLobby && (await orNull(() => isRightlyErased(hmac, entry)));
    (right ? erased : misused).push(index + 1);
  }
  const found = (ok, version = null) => ({ erased, checks: [{ name: "erasure", ok, version }] });
  if (misused.length) return found(false, misused[0]);
  if (!erased.length) return { erased, checks: [] };
  const recorded = closingEvent(entries[closedAt - 1])?.lobby_digest ?? null;
  if (!closedAt || (recorded === null && entries[0]?.command?.match_version === 1)) {
    return found(null);
  }
  const digest = await orNull(() => lobbyDigest(entries.slice(0, closedAt - 1)));
  if (digest === null || recorded !== digest) return found(false, erased[0]);
  return found(erased.includes(closedAt) ? null : true);
}

/** A receipt for an erased entry proves nothing alone, since that entry could hold any hash. */
async function checkReceipts(receipts, entries, erased) {
  const { match_id, commitment } = entries[0]?.command ?? {};
  for (const kept of [...receipts].sort((one, other) => one.version - other.version)) {
    if (!(await isSigned(kept))) throw new Error("a receipt's signature is wrong");
    const logged = [match_id, commitment, entries[kept.version - 1]?.hash];
    if (canonical([kept.match_id, kept.commitment, kept.hash]) !== canonical(logged)) {
      return { name: "receipts", ok: false, version: kept.version };
    }
  }
  const proven = receipts.some((kept) => !erased.includes(kept.version));
  return { name: "receipts", ok: proven || null, version: null };
}

const startOf = (entries) => entries.findIndex((entry) => entry?.command?.type === "start") + 1;

/** The entropy that was the last thing to enter the deal, and the seats as dealt, or `null`. */
export function lastEntropy(entries) {
  const lobby = entries.slice(0, startOf(entries));
  const [start, before] = [lobby.at(-1), lobby.at(-2)];
  const last = !start?.command.entropy && before?.command.type === "join" ? before : start;
  if (!last?.command.entropy) return null;
  const seated = [];
  for (const { type, seat, name } of lobby.flatMap((entry) => entry.events)) {
    if (type === "seat_taken") seated.push({ name });
    if (type === "seat_left") seated.splice(seat, 1);
  }
  const order = closingEvent(start).order ?? [...seated.keys()];
  const [seat, seats] = [order.indexOf(last.seat), order.map((old) => seated[old])];
  return { text: last.command.entropy, version: last.version, seat, seats };
}

/** `checks` are those of the log itself. A fault after the start leaves the deal as it was. */
async function checkDeal(entries, checks, erasure) {
  const last = await orNull(async () => lastEntropy(entries));
  const sound = checks.every(({ version }) => version === null || version > startOf(entries));
  const whole = !erasure.erased.includes(last?.version) || erasure.checks[0].ok;
  const entropy = sound && whole ? last : null;
  return { name: "deal", ok: entropy && true, version: null, entropy };
}

/** Whether a receipt was signed by the `public_key` that it names. */
export async function isSigned({ signature, ...receipt }) {
  if (!/^[0-9a-f]{64} [0-9a-f]{128}$/.test(`${receipt.public_key} ${signature}`)) return false;
  const raw = bytes(receipt.public_key);
  const key = await crypto.subtle.importKey("raw", raw, "Ed25519", false, ["verify"]);
  const message = utf8(`tapete-receipt-v1:${canonical(receipt)}`);
  return crypto.subtle.verify("Ed25519", key, bytes(signature), message);
}

/**
 * Gives `{valid, checks: [{name, ok, version}]}`, and throws for what is not an export.
 * `ok` is `null` for what could not be proven, and `deal` also has its `entropy`.
 * `kept` are receipts from before.
 */
export async function checkExport({ format, match_id, game, seed, entries, receipt }, kept = []) {
  const mayBeErased = format === "tapete-match/2";
  if (format !== "tapete-match/1" && !mayBeErased) throw new Error("not a tapete-match/1 export");
  const opening = entries[0]?.command ?? {};
  const promised = opening.commitment === (await sha256(bytes(seed)));
  const hmac = await hmacWith(bytes(seed));
  const erasure = await checkErasure(hmac, entries, mayBeErased);
  const broken = await firstBrokenLink(hmac, entries, erasure.erased);
  const claimed = [match_id, game, receipt.match_id, receipt.commitment];
  const logged = [opening.match_id, opening.game, opening.match_id, opening.commitment];
  const isForThisLog =
    canonical(claimed) === canonical(logged) &&
    receipt.version === entries.length &&
    receipt.hash === entries.at(-1)?.hash;
  const ofTheLog = [
    { name: "commitment", ok: promised, version: promised ? null : 1 },
    { name: "chain", ok: broken === null, version: broken },
  ];
  const checks = [
    ...ofTheLog,
    { name: "signature", ok: isForThisLog && (await isSigned(receipt)), version: null },
    ...(kept.length ? [await checkReceipts(kept, entries, erasure.erased)] : []),
    await checkDeal(entries, [...ofTheLog, ...erasure.checks], erasure),
    ...erasure.checks,
  ];
  return { valid: checks.every((check) => check.ok !== false), checks };
}

async function main([, script, ...files]) {
  const [fs, url] = await Promise.all([import("node:fs"), import("node:url")]);
  const self = url.fileURLToPath(import.meta.url);
  if (!fs.existsSync(script) || fs.realpathSync(script) !== self) return;
  const read = (file) => {
    const data = fs.readFileSync(file === "-" ? 0 : file);
    const encoding = { fffe: "utf-16le", feff: "utf-16be" }[hex(data.subarray(0, 2))] ?? "utf-8";
    return JSON.parse(new TextDecoder(encoding).decode(data));
  };
  try {
    const [exported, ...kept] = files.filter((file) => file !== "--receipt").map(read);
    if (!files.length) throw new Error("usage: node check-export.mjs FILE [--receipt FILE]...");
    const verdict = await checkExport(exported, kept);
    console.log(JSON.stringify(verdict, null, 2));
    process.exitCode = verdict.valid ? 0 : 1;
  } catch (error) {
    console.error(`Unreadable: ${error instanceof SyntaxError ? "not JSON" : error.message}`);
    process.exitCode = 2;
  }
}

if (globalThis.process?.argv?.[1]) await main(process.argv);
