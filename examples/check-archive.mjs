// Checks a folder that `tapete archive` made: the feed's chain, its receipts, and each export by
// itself and against its items. Only `tapete verify` checks the rules, tournaments and ratings.
//
//   node examples/check-archive.mjs DIR
//
// It exits 0 if the archive is valid, 1 if it is invalid, and 2 if it is unreadable.
import { existsSync, realpathSync } from "node:fs";
import { open, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { canonical, checkExport, isByListedKey, isSigned, report, sha256 } from "./check-export.mjs";

const MOST_FAULTS_LISTED = 1000;

// `trim` also drops a byte order mark.
const readJson = async (path) => JSON.parse((await readFile(path, "utf8")).trim());

/** The values of a JSON Lines file. Only a line feed ends one: a name may hold other line breaks. */
async function* valuesIn(path) {
  let unfinished = "";
  for await (const chunk of (await open(path)).createReadStream({ encoding: "utf8" })) {
    const lines = chunk.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop();
    for (const line of lines) if (line.trim()) yield JSON.parse(line.trim());
  }
  if (unfinished.trim()) yield JSON.parse(unfinished.trim());
}

async function collect(values, most = Infinity) {
  const collected = [];
  for await (const value of values) if (collected.push(value) === most) break;
  return collected;
}

/** The hash of a public item, after the one whose hash is `previous`. */
export function itemHash(previous, item) {
  const isHashed = ([name, value]) => name !== "match" && name !== "hash" && value !== null;
  const hashed = Object.fromEntries(Object.entries(item).filter(isHashed));
  return sha256(new TextEncoder().encode(`feed:${previous}${canonical(hashed)}`));
}

export const isSignedForFeed = (receipt) => isSigned(receipt, "tapete-feed-v1:");

async function* chainFaults(folder) {
  let last = { position: 0, hash: "" };
  for await (const item of valuesIn(join(folder, "feed.jsonl"))) {
    const name = `Item ${item.position}`;
    if (!(item.position > last.position)) yield `${name} is out of order.`;
    if (item.hash !== (await itemHash(last.hash, item))) yield `${name} breaks the chain.`;
    if (item.type === "restored" && !(item.back_to >= last.position)) {
      yield `${name} goes back past an item that is still there.`;
    }
    last = item;
  }
}

/** What the feed says of these receipts' positions, where its restores are, and where it ends. */
async function surveyFeed(folder, receipts) {
  const wanted = new Set(receipts.map(({ position }) => position));
  const feed = { hashAt: new Map([[0, ""]]), restores: [], end: 0 };
  for await (const item of valuesIn(join(folder, "feed.jsonl"))) {
    if (wanted.has(item.position)) feed.hashAt.set(item.position, item.hash);
    if (item.type === "restored") feed.restores.push(item);
    feed.end = item.position;
  }
  return feed;
}

async function* receiptFaults(receipts, keys, { hashAt, restores }) {
  for (const receipt of receipts) {
    const { position, hash } = receipt;
    const name = `The receipt for position ${position}`;
    const isTakenAway = restores.some((item) => item.back_to < position && position < item.position);
    if (!(await isSignedForFeed(receipt))) yield `${name} has a wrong signature.`;
    else if (!isByListedKey(receipt, keys)) yield `${name} is not by a listed key in its time.`;
    else if (hashAt.get(position) !== hash && !isTakenAway) yield `${name} is not on the chain.`;
  }
}

async function checkFeed(folder) {
  const keys = await collect(valuesIn(join(folder, "keys.jsonl")));
  const receipts = await collect(valuesIn(join(folder, "receipts.jsonl")));
  const feed = await surveyFeed(folder, receipts);
  const faults = [
    ...(await collect(chainFaults(folder), MOST_FAULTS_LISTED)),
    ...(await collect(receiptFaults(receipts, keys, feed), MOST_FAULTS_LISTED)),
  ];
  // Anybody could have chained on the items that no receipt covers.
  if (!receipts.some(({ position }) => position === feed.end)) faults.push("The last item is unsigned.");
  return { name: "feed", ok: !faults.length, faults };
}

async function itemsByMatch(folder) {
  const items = new Map();
  for await (const item of valuesIn(join(folder, "feed.jsonl"))) {
    const { match_id, position, at, type, version, entry_hash } = item;
    if (!match_id) continue;
    if (!items.has(match_id)) items.set(match_id, []);
    items.get(match_id).push({ position, at, type, version, entry_hash });
  }
  return items;
}

/** These checks need no rules, so they also serve a game that the archive did not have. */
async function* exportsIn(folder) {
  yield* valuesIn(join(folder, "matches.jsonl"));
  const unchecked = join(folder, "unchecked");
  if (!existsSync(unchecked)) return;
  for (const name of await readdir(unchecked)) yield readJson(join(unchecked, name));
}

function fitsItem(entries, { type, at, version, entry_hash }) {
  const entry = entries[version - 1];
  if (type === "match_ended" && version !== entries.length) return false;
  // A match may be voided long after its last entry.
  const isOfThatEntry = type === "match_started" || type === "match_ended";
  return entry?.hash === entry_hash && (!isOfThatEntry || entry.at === at);
}

/** A run that was cut short may lack the exports of matches that ended after `wholeUpTo`. */
async function* matchFaults(folder, wholeUpTo) {
  const items = await itemsByMatch(folder);
  const exported = new Set();
  for await (const each of exportsIn(folder)) {
    const name = `Match ${each.match_id}`;
    if (exported.has(each.match_id)) yield `${name} has two exports.`;
    exported.add(each.match_id);
    for (const check of (await checkExport(each)).checks) {
      if (check.ok === false) yield `${name} fails ${check.name}.`;
    }
    for (const item of items.get(each.match_id) ?? []) {
      if (!fitsItem(each.entries, item)) yield `${name} is not as item ${item.position} tells.`;
    }
  }
  for (const [id, its] of items) {
    const hasEnded = its.some(({ type, position }) => type === "match_ended" && position <= wholeUpTo);
    if (hasEnded && !exported.has(id)) yield `Match ${id} has ended, and has no export.`;
  }
}

async function checkMatches(folder, wholeUpTo) {
  const faults = await collect(matchFaults(folder, wholeUpTo), MOST_FAULTS_LISTED);
  return { name: "matches", ok: !faults.length, faults };
}

/** Gives `{valid, checks: [{name, ok, faults}]}`, and throws for what is not an archive. */
export async function checkArchive(folder) {
  const { format, as_of, disputed } = await readJson(join(folder, "archive.json"));
  if (format !== "tapete-archive/1") throw new Error("not a tapete-archive/1 folder");
  if (!as_of) throw new Error("no run of the archive has finished");
  // The archive keeps its own side of a dispute, which is sound in itself.
  const dispute = { name: "history", ok: false, faults: [`The last run is disputed: ${disputed}.`] };
  const checks = [
    await checkFeed(folder),
    ...(disputed ? [dispute] : []),
    await checkMatches(folder, as_of.position),
  ];
  return { valid: checks.every((check) => check.ok !== false), checks };
}

const [, script = "", ...args] = process.argv;
if (existsSync(script) && realpathSync(script) === fileURLToPath(import.meta.url)) {
  await report(() => {
    if (args.length !== 1) throw new Error("usage: node check-archive.mjs DIR");
    return checkArchive(args[0]);
  });
}
