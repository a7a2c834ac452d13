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
