// A control that has only just come under a finger, or under the focus, does not take the tap
// that was meant for the last one. Every tap and key of the page passes through here.

const SETTLE_MS = 450;
const FINGER_PX = 40;
const CONTROL = "button, a";
const root = document.documentElement;

/** Where the last tap landed, or `null` if it was a key. @type {{x: number, y: number} | null} */
let spot = null;
let meaning = "";
let settling = 0;
/** A call comes and goes unasked, and moves the page under a finger that is anywhere. */
let [calls, anywhere] = ["", false];

function meaningAtHand() {
  const element = spot ? document.elementFromPoint(spot.x, spot.y) : document.activeElement;
  const control = element?.closest(CONTROL);
  if (!control) return "";
  const marks = ["aria-label", "href", "data-about"].map((name) => control.getAttribute(name));
  const ticking = control.querySelector("[role=timer]")?.textContent ?? "";
  return [control.textContent?.replace(ticking, ""), ...marks].join();
}

function settle() {
  clearTimeout(settling);
  delete root.dataset.settling;
  anywhere = false;
}

function unsettle() {
  clearTimeout(settling);
  root.dataset.settling = "";
  settling = setTimeout(settle, SETTLE_MS);
}

/** To be called whenever the page has changed. */
export function noteWhatIsAtHand() {
  const now = meaningAtHand();
  const called = [...document.querySelectorAll(".call")].map((call) => [call.getAttribute("data-subject"), call.parentElement?.className]).join();
  anywhere ||= called !== calls;
  if (now !== meaning || called !== calls) unsettle();
  [meaning, calls] = [now, called];
}

/** @param {MouseEvent} tap */
function sift(tap) {
  const here = tap.detail ? { x: tap.clientX, y: tap.clientY } : null;
  const samePlace = here && spot ? Math.hypot(here.x - spot.x, here.y - spot.y) < FINGER_PX : here === spot;
  const control = tap.target instanceof Element && tap.target.closest(CONTROL);
  if ("settling" in root.dataset && (samePlace || (here && anywhere)) && control && !control.matches("[data-at-once]")) {
    tap.preventDefault();
    tap.stopPropagation();
    // However long a burst of taps goes on, it does one thing.
    if (samePlace) unsettle();
    return;
  }
  settle();
  spot = here;
  meaning = meaningAtHand();
}

/** A key that is held down repeats, on whatever takes the focus next. @param {KeyboardEvent} key */
function siftKey(key) {
  if (key.repeat && isTapKey(key) && !(key.target instanceof HTMLInputElement)) key.preventDefault();
}

/** @param {KeyboardEvent} event */
export const isTapKey = ({ key }) => key === "Enter" || key === " ";

/** Whoever moves the focus has seen where it goes. @param {KeyboardEvent} event */
function followTab({ key }) {
  if (key !== "Tab") return;
  spot = null;
  meaning = meaningAtHand();
  settle();
}

addEventListener("click", sift, { capture: true });
addEventListener("keydown", siftKey, { capture: true });
addEventListener("keyup", followTab, { capture: true });
