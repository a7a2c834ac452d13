// The public API, asked with the operator's key.
import { reopen } from "../core/page.js";
import { Problem, as } from "../core/server.js";

// Kept for this tab alone, and never beside the players' tokens, which outlast it.
const KEPT_AS = "tapete.operator";

let key = withStorage((storage) => storage.getItem(KEPT_AS)) ?? "";

export const isSignedIn = () => key !== "";

/** @param {string} typed */
export async function signIn(typed) {
  await as({ token: typed }).request("GET", "/v1/admin/actions", { limit: 1 });
  setKey(typed);
}

export const signOut = () => setKey("");

/** @type {ReturnType<typeof as>["request"]} */
export const ask = (...call) => as({ token: key }).request(...call).catch(ifRevoked);

/** @param {string} id */
export const messagesOf = (id) => as({ token: key }).match(id).messages().catch(ifRevoked);

/** @param {unknown} error @returns {never} */
function ifRevoked(error) {
  if (error instanceof Problem && error.code === "unauthenticated") signOut();
  throw error;
}

/** @param {string} value */
function setKey(value) {
  key = value;
  withStorage((storage) => storage.setItem(KEPT_AS, value));
  reopen();
}

/** A browser may refuse storage. @template T @param {(storage: Storage) => T} use */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}
