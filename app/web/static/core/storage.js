// A browser may refuse storage. What was kept then lasts as long as the page.
/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @template T @param {string} key @param {T} otherwise @returns {T} */
export function recall(key, otherwise) {
  if (unsaved.has(key)) return /** @type {T} */ (unsaved.get(key));
  try {
    return JSON.parse(localStorage.getItem(`tapete.${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} key @param {unknown} value */
export function keep(key, value) {
  try {
    localStorage.setItem(`tapete.${key}`, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}

/**
 * A kept map that forgets its oldest keys.
 * @template T
 */
export class Notebook {
  /** @param {string} key @param {number} most */
  constructor(key, most) {
    this.key = key;
    this.most = most;
  }

  /** The latest first. @returns {[string, T][]} */
  get all() {
    return recall(this.key, []);
  }

  /** @param {string} id */
  get(id) {
    return this.all.find(([each]) => each === id)?.[1];
  }

  /** @param {string} id @param {T} value */
  set(id, value) {
    keep(this.key, [[id, value], ...this.all.filter(([each]) => each !== id)].slice(0, this.most));
  }
}
