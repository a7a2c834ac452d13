/** @typedef {Record<string, any>} Fields */

/** Those of the fields that are there. @param {Fields} source @param {string[]} names @returns {Fields} */
export const pick = (source, ...names) =>
  Object.fromEntries(names.filter((name) => name in source).map((name) => [name, source[name]]));

/** Takes out the first copy. @param {unknown[]} items @param {unknown} item */
export const remove = (items, item) => items.splice(items.indexOf(item), 1);

/** A copy of cards that only the view's own seat may see. @param {string[] | null} cards */
export function own(cards) {
  if (cards === null) throw new RangeError("These entries hide that seat's cards. Read the log as that seat.");
  return [...cards];
}
