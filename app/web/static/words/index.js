import { keep, recall } from "../core/storage.js";
import { en } from "./en.js";
import { es } from "./es.js";

const PHRASEBOOKS = { es, en };

/** @param {string} code @returns {code is Language} */
const isSpoken = (code) => Object.hasOwn(PHRASEBOOKS, code);

/** The person's choice, or else the first of the browser's languages that the client speaks. */
export let language =
  [recall("language", ""), ...navigator.languages.map((tag) => tag.slice(0, 2))].find(isSpoken) ??
  "en";

/** The client's own words. Those of the cards come from the catalogue, through `translated`. */
export let t = PHRASEBOOKS[language];

/** @param {Record<Language, string>} text */
export const translated = (text) => text[language];

/** A date with its time, and its year unless that is this one. @param {string} time */
export function dated(time) {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const parts = /** @type {const} */ ({ month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
  return date.toLocaleString(language, { year, ...parts });
}

export const otherLanguage = () => (language === "es" ? "en" : "es");

export function switchLanguage() {
  language = otherLanguage();
  t = PHRASEBOOKS[language];
  keep("language", language);
  window.dispatchEvent(new Event("languageswitch"));
}
