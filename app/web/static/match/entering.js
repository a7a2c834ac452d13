// The ways into a match.
import { go, reopen } from "../core/page.js";
import { as } from "../core/server.js";
import { Notebook, recall } from "../core/storage.js";
import { myMatches } from "../me/news.js";
import { SLOWEST_CLOCK, isFast } from "./clock.js";
import { optionsOf } from "./log.js";

// A room for a day a move waits a week for its guests.
const SLOW_LOBBY_SECONDS = 7 * 86_400;
const FAST_CHALLENGE_SECONDS = 120;

/** The match of each room that this browser has sat in, by code. @type {Notebook<string>} */
const rooms = new Notebook("rooms", 100);
/** @type {View | null} */
let handedOver = null;
/** The fast challenges that this page has made, with their maker. @type {Map<string, Player>} */
export const fastChallenges = new Map();

/** Those that have yet to start, and that closing the page would call off. */
export const waitingChallenges = () => [...fastChallenges].filter(([id]) => (myMatches.get(id)?.status ?? "lobby") === "lobby");

/**
 * Goes to a match, which is shown from this view on: a bot may be a duel ahead by the time it opens.
 * @param {View} view @param {(path: string) => void} [how]
 */
export function enter(view, how = go) {
  handedOver = view;
  const path = `/match/${view.id}`;
  if (location.hash.startsWith(`#${path}`)) reopen();
  else how(path);
}

/** @param {string} id */
export function takeHandedOver(id) {
  const view = handedOver;
  handedOver = null;
  return view?.id === id ? view : null;
}

/** @param {View} view */
export function rememberRoom({ id, code }) {
  if (code) rooms.set(code, id);
}

/** @param {string} code */
export function matchOfRoom(code) {
  // Where earlier versions of the client kept their one room.
  const last = recall("room", { id: "", code: "" });
  return rooms.get(code) ?? (last.code === code ? last.id : null);
}

/** @param {number | null} turn_seconds */
export const clockSettings = (turn_seconds) => ({
  turn_seconds,
  ...((turn_seconds ?? 0) >= SLOWEST_CLOCK ? { lobby_seconds: SLOW_LOBBY_SECONDS } : {}),
});

/** Opens a room or, with `invite`, a challenge. @param {Player} player @param {NewMatch} settings */
export async function create(player, settings) {
  const isFastChallenge = settings.invite && isFast(settings.turn_seconds ?? null);
  const { opening } = await as(player).create(isFastChallenge ? { ...settings, lobby_seconds: FAST_CHALLENGE_SECONDS } : settings);
  if (isFastChallenge) fastChallenges.set(opening.id, player);
  return opening;
}

/**
 * Makes a match of the same game, clock and options as another.
 * @param {Summary | View} model @param {Player} player @param {Partial<NewMatch>} [settings]
 */
export const createLike = async (model, player, settings) =>
  create(player, { game: model.game, ...clockSettings(model.turn_seconds), options: await optionsOf(model.id), ...settings });

// Or it would start, and be lost on time, with its maker gone.
addEventListener("pagehide", () => {
  /** @type {typeof fetch} */
  const outlasting = (address, init) => fetch(address, { ...init, keepalive: true });
  for (const [id, player] of waitingChallenges()) {
    as(player, { signal: undefined, fetch: outlasting }).match(id).send({ type: "leave" }).catch(() => {});
  }
});
