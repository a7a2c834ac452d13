// Sitting down, with a key and fresh entropy, and seeing that the log has both as they were sent.
import { freshEntropy } from "./crypto.js";
import { Problem } from "./problem.js";

/** @import {AnyView, NewMatch} from "../shapes.js" */
/** @import {Session} from "./session.js" */

/** @typedef {{place: string, entropy: string}} Attempt */

const UNANSWERED_KEPT = 50;

/** @param {string} what @param {string} matchId */
export const notAsSent = (what, matchId) =>
  new Problem({ code: "not_as_sent", detail: `Match ${matchId} does not record the ${what} as it was sent.` });

/** @param {Session} session @param {NewMatch} settings @param {AbortSignal} [signal] */
export async function create(session, { options = {}, ...settings }, signal) {
  const key = settings.seated === false ? null : (await session.key()).public;
  const text = typeof options === "string" ? options : JSON.stringify(options);
  const body = /** @type {any} */ (`${JSON.stringify({ ...settings, key }).slice(0, -1)},"options":${text}}`);
  const view = await session.http.request("POST", "/v1/matches", { body, signal });
  if (key && view.seats[0]?.key !== key) throw notAsSent("key", view.id);
  if (key) session.keepReceiptSoon(view);
  return view;
}

/**
 * @param {Session} session
 * @param {"/v1/rooms/{code}/join" | "/v1/matches/{id}/join" | "/v1/matches/{id}/rematch"} route
 * @param {string} place the room's code or the match's id @param {AbortSignal} [signal]
 */
export async function join(session, route, place, signal) {
  const [key, entropy] = [(await session.key()).public, freshEntropy()];
  // An earlier attempt that was never answered may be the one that took the seat.
  await changeAttempts(session, (kept) => [{ place, entropy }, ...kept].slice(0, UNANSWERED_KEPT));
  const named = /** @type {any} */ (route.includes("{code}") ? { code: place } : { id: place });
  const view = await session.http.request("POST", route, { ...named, body: { entropy, key }, signal });
  const seat = await seatTaken(session, view, signal);
  const attempts = await changeAttempts(session, (kept) => kept);
  const sent = attempts.flatMap((each) => (each.place === place ? each.entropy : []));
  await checkSeat(session, view, seat, key, [...sent, entropy]);
  await changeAttempts(session, (kept) => kept.filter((each) => each.place !== place));
  session.keepReceiptSoon(view);
  return view;
}

/** @param {Session} session @param {(kept: Attempt[]) => Attempt[]} change */
const changeAttempts = (session, change) =>
  session.records.change("joins", session.id, (/** @type {Attempt[] | null} */ kept) => change(kept ?? []));

/**
 * @param {Session} session @param {AnyView} view @param {Awaited<ReturnType<typeof seatTaken>>} seat
 * @param {string} key @param {string[]} sent
 */
async function checkSeat(session, view, { created, taken, version }, key, sent) {
  const isOurText = sent.includes(taken?.entropy ?? "");
  const takesKeys = (created?.match_version ?? 0) >= 3;
  if (isOurText && takesKeys && taken?.key !== key) throw notAsSent("key", view.id);
  // Joining again changes nothing. A creator's entropy comes before the seed, and proves nothing.
  const isNew = version > 1 && version > (await session.kept(view.id)).seated;
  if (isNew && !isOurText && taken?.key === key) throw notAsSent("entropy", view.id);
  if (isNew) await session.keep(view.id, () => ({ seated: version }));
}

/** My latest `seat_taken`, from the lobby's entries. @param {Session} session @param {AnyView} view @param {AbortSignal} [signal] */
async function seatTaken({ http, id }, view, signal) {
  let created, taken;
  let [version, after] = [0, 0];
  while (after < view.version) {
    const limit = Math.min(view.version - after, 64);
    const { entries } = await http.request("GET", "/v1/matches/{id}/log", { id: view.id, after, limit, signal });
    after += limit;
    for (const entry of entries) {
      for (const event of entry.events) {
        if (event.type === "match_created") created = event;
        if (event.type === "seat_taken" && event.player_id === id) [taken, version] = [event, entry.version];
        if (event.type === "match_started") after = Infinity;
      }
    }
  }
  return { created, taken, version };
}
