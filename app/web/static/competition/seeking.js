// My seeks, on every screen. Their pairings come as invitations, which only a tap accepts.
import { button, link } from "../core/controls.js";
import { pause, redraw } from "../core/page.js";
import { every, shrug } from "../core/persistence.js";
import { serverNow } from "../core/server-time.js";
import { as, lastingly, nullIf } from "../core/server.js";
import { gameName } from "../games.js";
import { clockSetting, isFast } from "../match/clock.js";
import { onNews } from "../me/news.js";
import { asPlayer } from "../me/players.js";
import { t } from "../words/index.js";

const LOOK_AGAIN_MS = 10_000;
// A seek leaves the list a moment before its invitation comes.
const PAIRING_MS = 2_500;

/** Those that wait for rivals, by game. @type {Map<string, Schema["Seek"] & {since: number}>} */
export const seeks = new Map();
/** Those that ended without my asking, by game. @type {Map<string, {id: string, why: "expired" | "overtaken"}>} */
const ended = new Map();
/** When the stream last told of an invitation, by game. @type {Map<string, number>} */
const invitedAt = new Map();
/** Counts what this page has done to them, since a list that was asked for before is stale. */
let changes = 0;

/** @param {Schema["NewSeek"]} body @param {string} [name] */
export async function seek(body, name) {
  // Leaving the screen must not leave a seek that the page knows nothing of.
  note(await asPlayer((player) => lastingly(player).request("POST", "/v1/seeks", { body }), name));
  changes += 1;
  redraw();
}

/** @param {Schema["Seek"]} waiting */
function note(waiting) {
  const known = seeks.get(waiting.game);
  seeks.set(waiting.game, { ...waiting, since: known?.id === waiting.id ? known.since : serverNow() });
  ended.delete(waiting.game);
}

/** Gives whether it was still there. It also declines its pairing. @param {Schema["Seek"]} waiting */
export async function cancel({ id, game }) {
  const asking = asPlayer((player) => lastingly(player).request("DELETE", "/v1/seeks/{id}", { id }));
  const wasThere = await asking.then(() => true).catch(nullIf("not_found"));
  seeks.delete(game);
  changes += 1;
  return wasThere;
}

/** @type {Follower} */
export function followSeeks(player, signal) {
  signal.addEventListener("abort", () => [seeks, ended, invitedAt].forEach((each) => each.clear()));
  let mayHaveChanged = true;

  async function read() {
    if (!mayHaveChanged && !seeks.size) return;
    const before = changes;
    const { items } = await as(player, { signal }).request("GET", "/v1/seeks");
    if (before !== changes) return;
    mayHaveChanged = false;
    for (const gone of [...seeks.values()].filter(({ game }) => !items.some((each) => each.game === game))) {
      seeks.delete(gone.game);
      pause(PAIRING_MS).then(() => noteUnlessPaired(gone));
    }
    items.forEach(note);
  }

  const look = every(LOOK_AGAIN_MS, read, signal);
  look();
  onNews((matches) => {
    for (const match of matches) {
      if (match.started_at && !match.result && isFast(match.turn_seconds)) giveWayTo(match.started_at).catch(shrug);
      if (match.host !== null || match.tournament_id || (match.started_at && !seeks.has(match.game))) continue;
      if (!match.started_at) invitedAt.set(match.game, serverNow());
      mayHaveChanged = true;
      look();
    }
  }, signal);
}

/** @param {Schema["Seek"] & {since: number}} gone */
function noteUnlessPaired({ id, game, since }) {
  const wasPaired = (invitedAt.get(game) ?? 0) > Math.max(since - PAIRING_MS, serverNow() - 2 * LOOK_AGAIN_MS);
  if (!wasPaired && !seeks.has(game)) ended.set(game, { id, why: "expired" });
  redraw();
}

/** Nobody can play two fast matches at once. @param {string} startedAt */
async function giveWayTo(startedAt) {
  for (const each of [...seeks.values()]) {
    if (!isFast(each.turn_seconds) || Date.parse(startedAt) <= each.since) continue;
    if (await cancel(each)) ended.set(each.game, { id: each.id, why: "overtaken" });
    redraw();
  }
}

/** @returns {Call[]} */
export const seekCalls = () => [
  ...[...seeks.values()].map((each) => ({
    subject: `seek ${each.game}`,
    stage: each.id,
    text: t.seek.looking,
    detail: `${gameName(each.game)} · ${clockSetting(each.turn_seconds)}`,
    ways: button(t.seek.stop, () => cancel(each), { about: each.id }),
  })),
  ...[...ended].map(([game, { id, why }]) => ({
    subject: `sought ${game}`,
    stage: id,
    text: t.seek.ended[why],
    ways: link(t.seek.again, `/seek/${game}`, "button primary"),
  })),
];
