// What a client keeps: its token, its key, and for each match what holds the server to its word.
import { digest } from "./crypto.js";

/** @import {Store} from "../shapes.js" */

const PREFIX = "tapete-client.";
// A site has about 5 MB, and a match takes up to 16 kB.
const MATCHES_IN_A_BROWSER = 100;

/** Changes are made one at a time, since each reads first. @type {WeakMap<Store, Promise<unknown>>} */
const queues = new WeakMap();

/** A store, as one server's client sees it. No server is sent what another gave. */
export class Records {
  #store;
  #url;

  /** @param {Store | undefined} store @param {string} url */
  constructor(store, url) {
    if (store && !store.get) throw new TypeError("A store has get and set. For a folder, give a FolderStore.");
    this.#store = store ?? ("document" in globalThis ? browserStore : new Map());
    this.#url = url;
  }

  /** Fit for a file, whatever the subject. @param {string} kind @param {string} subject */
  nameOf(kind, subject) {
    return `${kind}-${digest(`${this.#url} ${subject}`)}`;
  }

  /** @param {string} kind @param {string} subject @returns {Promise<any>} */
  get(kind, subject) {
    return this.change(kind, subject, (kept) => kept);
  }

  /** @template T @param {string} kind @param {string} subject @param {(kept: T | null) => T} change */
  change(kind, subject, change) {
    const [store, name] = [this.#store, this.nameOf(kind, subject)];
    const changed = (queues.get(store) ?? Promise.resolve()).then(async () => {
      const kept = parse(name, await store.get(name));
      const value = change(kept);
      if (value !== kept) await store.set(name, JSON.stringify(value));
      return value;
    });
    queues.set(store, changed.catch(() => {}));
    return changed;
  }
}

/** @param {string} name @param {string | null | undefined} text */
function parse(name, text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    throw new Error(`The store's ${name} is damaged: it is not JSON.`);
  }
}

/** A browser may refuse storage. What was kept then lasts as long as the page. @type {Map<string, string>} */
const unsaved = new Map();

/** @type {Store} */
const browserStore = {
  get(name) {
    try {
      return unsaved.get(name) ?? localStorage.getItem(PREFIX + name);
    } catch {
      return null;
    }
  },
  set(name, text) {
    try {
      if (name.startsWith("match-")) makeRoomFor(name);
      localStorage.setItem(PREFIX + name, text);
      unsaved.delete(name);
    } catch {
      unsaved.set(name, text);
    }
  },
};

/** @param {string} match */
function makeRoomFor(match) {
  /** @type {string[]} */
  const before = JSON.parse(localStorage.getItem(`${PREFIX}matches`) ?? "[]");
  const latest = [match, ...before.filter((each) => each !== match)];
  for (const old of latest.splice(MATCHES_IN_A_BROWSER)) localStorage.removeItem(PREFIX + old);
  localStorage.setItem(`${PREFIX}matches`, JSON.stringify(latest));
}
