// The public API, asked with the operator's key.
import { Refusal, request, requestJson } from "../core/http.js";
import { reopen } from "../core/page.js";

// Kept for this tab alone, and never beside the players' tokens, which outlast it.
const KEPT_AS = "tapete.operator";

let key = withStorage((storage) => storage.getItem(KEPT_AS)) ?? "";

export const isSignedIn = () => key !== "";

/** @param {string} typed */
export async function signIn(typed) {
  await requestJson("/v1/admin/actions", { token: typed, query: { limit: 1 } });
  setKey(typed);
}

export const signOut = () => setKey("");

/** @param {string} path @param {import("../core/http.js").Asking} [asking] */
export const ask = (path, asking) => requestJson(path, { token: key, ...asking }).catch(ifRevoked);

/** @param {string} path */
export const askText = (path) => request(path, { token: key }, (answer) => answer.text());

/** @param {unknown} error */
function ifRevoked(error) {
  if (error instanceof Refusal && error.code === "unauthenticated") signOut();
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
