// The page is one function of the client's state: change the state, then call `redraw`.
import { render } from "../vendor/lit-html.js";
import { noteWhatIsAtHand } from "./taps.js";

export { html, nothing, svg } from "../vendor/lit-html.js";

/** @type {() => Drawing} */
let drawPage = () => "";
let visit = new AbortController();
/** Where the focus waits until there is something to do again. @type {Element | null} */
let parkedOn = null;

/** @param {() => Drawing} draw */
export function mount(draw) {
  drawPage = draw;
}

export function redraw() {
  const focused = document.activeElement;
  render(drawPage(), document.body);
  // A keyboard or a screen reader would otherwise start again from the top after every move.
  const lost = focused && (!focused.isConnected || focused === parkedOn);
  if (lost) {
    focusOn("[data-focus]", "h1");
    parkedOn = document.querySelector("h1:focus");
  }
  noteWhatIsAtHand();
}

/** Draws what is a new screen to the person, from its top. */
export function turnThePage() {
  redraw();
  scrollTo(0, 0);
  focusOn("h1");
  noteWhatIsAtHand();
}

/** @param {string[]} selectors in order of preference */
export function focusOn(...selectors) {
  const found = selectors.map((selector) => document.querySelector(selector)).find(Boolean);
  if (found instanceof HTMLElement) found.focus({ preventScroll: true });
}

/** Aborted when the person leaves the present screen, which ends its requests and timers. */
export const thisVisit = () => visit.signal;

export function beginVisit() {
  visit.abort();
  visit = new AbortController();
  return visit.signal;
}

/** @param {string} path */
export function go(path) {
  location.hash = path;
}

/** Like `go`, for a screen that the Back button should skip. @param {string} path */
export function goInstead(path) {
  location.replace(`#${path}`);
}

/** Changes the address of the screen that is open. @param {string} path */
export function readdress(path) {
  history.replaceState(history.state, "", `#${path}`);
}

/** Opens the present address afresh. */
export const reopen = () => dispatchEvent(new HashChangeEvent("hashchange"));

/** @param {string} path */
export const addressOf = (path) => `${location.origin}${location.pathname}#${path}`;

/** @param {number} milliseconds @returns {Promise<void>} */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {Record<string, unknown>} conditions */
export const classes = (conditions) =>
  Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");
