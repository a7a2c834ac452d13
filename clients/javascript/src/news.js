// The player's stream. It does not tell what closed while the client was away, so that is asked.
import { Problem, nullIf } from "./problem.js";

/** @import {Following, News, Summary, View} from "../shapes.js" */
/** @import {Session} from "./session.js" */

/** @typedef {{version: number, hash: string}} Seen */

/** @param {Session} session @param {Following & {messages?: boolean}} following @returns {AsyncGenerator<News, void, undefined>} */
export async function* news(session, { messages, ...following }) {
  const [{ http }, { signal }] = [session, following];
  /** The last view of each match that goes on. @type {Map<string, Seen>} */
  const going = new Map();
  /** @type {Map<string, Summary>} */
  const invitations = new Map();

  /** @param {View} view @returns {News} */
  function tell(view) {
    const wasGoing = going.delete(view.id);
    if (!session.isSeatedIn(view)) return { type: "match", view };
    if (!view.result) going.set(view.id, { version: view.version, hash: view.hash });
    else if (wasGoing) session.keepReceiptSoon(view);
    return { type: "match", view };
  }

  /** The present view, or `null` if it does not follow from the one seen. @param {string} id @param {Seen} seen */
  async function lookAgain(id, { version, hash }) {
    const asking = { id, after: version, after_hash: hash, signal };
    const view = await http.request("GET", "/v1/matches/{id}", asking).catch(nullIf("history_changed", "match_not_found"));
    if (!view) going.delete(id);
    return /** @type {View | null} */ (view);
  }

  /** A fault here is no reason to stop listening, and the next connection asks again. */
  async function* catchUp() {
    try {
      yield* whatClosed();
    } catch (error) {
      if (!(error instanceof Problem && error.passing)) throw error;
    }
  }

  /** @returns {AsyncGenerator<News>} */
  async function* whatClosed() {
    const [unlisted, closed] = [new Map(going), new Map(invitations)];
    for (const status of /** @type {const} */ (["lobby", "playing"])) {
      if (!unlisted.size) break;
      for await (const match of http.list("/v1/players/me/matches", { status, signal })) {
        unlisted.delete(match.id);
      }
    }
    for (const [id, seen] of unlisted) {
      const view = await lookAgain(id, seen);
      if (!view) yield { type: "history_changed", match_id: id };
      // If it has only ended, the stream tells.
      else if (!session.isSeatedIn(view)) yield tell(view);
    }
    if (!closed.size) return;
    for await (const { id } of http.list("/v1/players/me/invitations", { signal })) closed.delete(id);
    for (const [id, match] of closed) {
      invitations.delete(id);
      yield { type: "invitation", match, open: false };
    }
  }

  for await (const message of http.stream("/v1/players/me/stream", () => ({ messages }), following)) {
    if (!message) yield* catchUp();
    else if (message.type === "match") {
      const { id, version, hash } = message.view;
      const seen = going.get(id);
      if (seen && version <= seen.version && hash !== seen.hash) {
        // It may only come from a node that is behind.
        if (await lookAgain(id, seen)) continue;
        yield { type: "history_changed", match_id: id };
      }
      yield tell(message.view);
    } else {
      if (message.type === "invitation" && message.open) invitations.set(message.match.id, message.match);
      if (message.type === "invitation" && !message.open) invitations.delete(message.match.id);
      yield message;
    }
  }
}
