// Checks a Tapete export's commitment, chain, signatures, entropy and erasures with WebCrypto alone.
// It does not know the games' rules, so only `tapete verify` shows that the cards fit the seed.
//
//   node examples/check-export.mjs FILE [--receipt FILE]... [--player-key HEX]...
//   import { checkExport } from "./check-export.mjs"
//
// Each FILE may be a player's evidence.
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

export const sha256 = async (data) => hex(await crypto.subtle.digest("SHA-256", data));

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
const eventsOf = (entry) => (Array.isArray(entry?.events) ? entry.events : []);
const eventOf = (entry, ...types) => eventsOf(entry).find((event) => types.includes(event?.type));
const closingEvent = (entry) => eventOf(entry, "match_started", "match_ended");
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
    if (kept.match_id !== match_id) return { name: "receipts", ok: false, version: null };
    if (kept.commitment !== commitment || kept.hash !== entries[kept.version - 1]?.hash) {
      return { name: "receipts", ok: false, version: kept.version };
    }
  }
  const proven = receipts.some((kept) => !erased.includes(kept.version));
  return { name: "receipts", ok: proven || null, version: null };
}

/** The seats once this entry has happened, each as its `seat_taken`. */
function seatsAfter(before, entry) {
  let seats = before;
  for (const event of eventsOf(entry)) {
    if (event?.type === "seat_taken") seats = [...seats, event];
    if (event?.type === "seat_left") seats = seats.filter((_, seat) => seat !== event.seat);
    if (event?.type === "match_started") seats = event.order?.map?.((old) => seats[old]) ?? seats;
  }
  return seats;
}

const startOf = (entries) => entries.findIndex((entry) => entry?.command?.type === "start") + 1;

/** The entropy that was the last thing to enter the deal, and the seats as dealt, or `null`. */
export function lastEntropy(entries) {
  const lobby = entries.slice(0, startOf(entries));
  const [start, before] = [lobby.at(-1), lobby.at(-2)];
  const isBare = !start?.command.entropy && start?.command.partner === undefined;
  const last = isBare && before?.command.type === "join" ? before : start;
  if (!last?.command.entropy) return null;
  const seats = lobby.reduce(seatsAfter, []).map(({ name }) => ({ name }));
  const seat = (closingEvent(start).order ?? [...seats.keys()]).indexOf(last.seat);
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

/** Whether `key` signed this text. One that is malformed did not, and needs no Ed25519. */
async function hasSigned(key, text, signature) {
  if (!/^[0-9a-f]{64} [0-9a-f]{128}$/.test(`${key} ${signature}`)) return false;
  const imported = await crypto.subtle.importKey("raw", bytes(key), "Ed25519", false, ["verify"]);
  return crypto.subtle.verify("Ed25519", imported, bytes(signature), utf8(text));
}

/** Whether a receipt was signed by the `public_key` that it names. The feed's has its own prefix. */
export const isSigned = ({ signature, ...receipt }, prefix = "tapete-receipt-v1:") =>
  hasSigned(receipt.public_key, prefix + canonical(receipt), signature);

/** Whether one of the server's `keys` is the receipt's, and had not been retired by then. */
export const isByListedKey = (receipt, keys) =>
  keys.some(
    ({ public_key, retired_at }) =>
      public_key === receipt.public_key &&
      (!retired_at || Date.parse(receipt.signed_at) <= Date.parse(retired_at)),
  );

/** What a seat signs to send `command`, when the last entry that it saw is `seen`. */
export function commandText(match_id, seat, seen, command) {
  const given = Object.entries(command ?? {}).filter(([, value]) => value !== null);
  const signed = { match_id, seat, version: seen?.version, hash: seen?.hash };
  return `tapete-command-v1:${canonical({ ...signed, command: Object.fromEntries(given) })}`;
}

const NEVER_SIGNED = ["create", "join", "decline", "abandon", "add_bot", "remove_seat", "leave"];
const isSignable = (entry) => entry?.by === "player" && !NEVER_SIGNED.includes(entry.command?.type);
// A player may have written its key and its signatures in either case.
const lowerCase = (text) => String(text).toLowerCase();
const keyOf = (seat) => lowerCase(seat?.key);
const awaitedBy = (entry) => eventOf(entry, "seats_awaited")?.seats ?? [];

/** Whether `seat`, acting at `version`, could rely on the earlier entry `seen`. */
function wasCurrent(entries, seat, version, seen) {
  if (seen < 1 || seen >= version) return false;
  if (seen === version - 1) return true;
  // Go back through this wait of the seat's, to an entry that awaited it among several.
  for (let earlier = version - 1; earlier > 0; earlier -= 1) {
    const entry = entries[earlier - 1];
    const awaited = awaitedBy(entry);
    if (!awaited.includes(seat)) return false;
    if (earlier <= seen && awaited.length > 1) return true;
    if (entry.seat === seat) return false;
  }
  return false;
}

async function isRightlySigned(entries, entry, key, { version, seen, signature }) {
  if (!isSignable(entry) || !wasCurrent(entries, entry.seat, version, seen)) return false;
  const text = commandText(entries[0]?.command?.match_id, entry.seat, entries[seen - 1], entry.command);
  return hasSigned(key, text, lowerCase(signature));
}

const isWellFormed = (each) =>
  [each?.version, each?.seen].every(Number.isInteger) && /^[0-9a-f]{128}$/i.test(each.signature);

/** The signatures of each version. An honest export has at most one. */
function byVersion(signatures) {
  const grouped = new Map(signatures.map(({ version }) => [version, []]));
  for (const each of signatures) grouped.get(each.version).push(each);
  return grouped;
}

/** `checks` are those of the log itself. Signatures prove nothing of a log that fails one. */
async function checkAuthors(entries, signatures, playerKeys, checks) {
  const found = (ok, version = null) => ({ name: "authors", ok, version });
  if (!signatures.every(isWellFormed)) return found(false);
  const mustSign = eventOf(entries[0], "match_created")?.signed === true;
  const unused = byVersion(signatures);
  let [seats, allSigned] = [[], true];
  for (const [index, entry] of entries.entries()) {
    const version = index + 1;
    const [signature, ...doubles] = unused.get(version) ?? [];
    unused.delete(version);
    if (signature) {
      const right = await isRightlySigned(entries, entry, keyOf(seats[entry?.seat]), signature);
      if (!right || doubles.length) return found(false, version);
    } else if (isSignable(entry)) {
      if (mustSign) return found(false, version);
      allSigned = false;
    }
    seats = seatsAfter(seats, entry);
  }
  if (checks.some(({ ok }) => ok === false)) return found(null);
  if (unused.size) return found(false, [...unused.keys()].sort((one, other) => one - other)[0]);
  if (!playerKeys.map(lowerCase).every((key) => seats.some((seat) => keyOf(seat) === key))) return found(false);
  return found(allSigned || null);
}

/**
 * Gives `{valid, checks: [{name, ok, version}]}`, and throws for what is not an export.
 * `ok` is `null` for what could not be proven, and `deal` also has its `entropy`.
 * `kept` are receipts from before. `publicKey` must be the signer's, and `playerKeys` those of seats.
 */
export async function checkExport(exported, kept = [], { publicKey, playerKeys = [] } = {}) {
  const { format, match_id, game, seed, entries, signatures = [], receipt } = exported;
  const mayBeErased = format === "tapete-match/2";
  if (format !== "tapete-match/1" && !mayBeErased) throw new Error("not a tapete-match/1 export");
  if (!Array.isArray(signatures)) throw new Error("signatures is not a list");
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
  const signed = await isSigned(receipt);
  const byThatKey = signed && receipt.public_key === publicKey;
  const checks = [
    ...ofTheLog,
    { name: "signature", ok: isForThisLog && signed, version: null },
    ...(publicKey ? [{ name: "public_key", ok: byThatKey, version: null }] : []),
    ...(kept.length ? [await checkReceipts(kept, entries, erasure.erased)] : []),
    await checkDeal(entries, [...ofTheLog, ...erasure.checks], erasure),
    await checkAuthors(entries, signatures, playerKeys, [...ofTheLog, ...erasure.checks]),
    ...erasure.checks,
  ];
  return { valid: checks.every((check) => check.ok !== false), checks };
}

const isEvidence = (file) => file?.format === "tapete-evidence/1";
const receiptsIn = (file) => (isEvidence(file) ? [...(file.receipts ?? []), file.export.receipt] : [file]);

/** Evidence stands for its export, with the receipts and keys that it holds. */
function checkFile(file, kept, playerKeys) {
  if (!isEvidence(file)) return checkExport(file, kept, { playerKeys });
  return checkExport(file.export, [...(file.receipts ?? []), ...kept], {
    publicKey: file.public_key?.toLowerCase(),
    playerKeys: file.player_key ? [...playerKeys, file.player_key] : playerKeys,
  });
}

/** Prints the verdict that `reach` gives, or why there is none, and sets the exit status. */
export async function report(reach) {
  try {
    const verdict = await reach();
    console.log(JSON.stringify(verdict, null, 2));
    process.exitCode = verdict.valid ? 0 : 1;
  } catch (error) {
    console.error(`Unreadable: ${error instanceof SyntaxError ? "not JSON" : error.message}`);
    process.exitCode = 2;
  }
}

const USAGE = "usage: node check-export.mjs FILE [--receipt FILE]... [--player-key HEX]...";

async function main([, script, ...args]) {
  // Imported here, since a browser loads this file too.
  const [fs, url, util] = await Promise.all(["fs", "url", "util"].map((name) => import(`node:${name}`)));
  const self = url.fileURLToPath(import.meta.url);
  if (!fs.existsSync(script) || fs.realpathSync(script) !== self) return;
  const read = (file) => {
    const data = fs.readFileSync(file === "-" ? 0 : file);
    const encoding = { fffe: "utf-16le", feff: "utf-16be" }[hex(data.subarray(0, 2))] ?? "utf-8";
    return JSON.parse(new TextDecoder(encoding).decode(data));
  };
  await report(() => {
    const repeated = { type: "string", multiple: true };
    const options = { receipt: repeated, "player-key": repeated };
    const { values, positionals } = util.parseArgs({ args, options, allowPositionals: true });
    const playerKeys = values["player-key"] ?? [];
    if (positionals.length !== 1) throw new Error(USAGE);
    if (!playerKeys.every((key) => /^[0-9a-f]{64}$/i.test(key))) throw new Error("a key is 64 hex digits");
    const kept = (values.receipt ?? []).map(read).flatMap(receiptsIn);
    return checkFile(read(positionals[0]), kept, playerKeys);
  });
}

if (globalThis.process?.argv?.[1]) await main(process.argv);
