// A button that must be held down, which no tap and no stroke of a key does by chance.
import { classes, html, redraw } from "./page.js";
import { isTapKey } from "./taps.js";

const HOLD_MS = 700;
const LIFT_MS = 400;

/** @type {{about: string, timer: number} | null} */
let held = null;

function letGo() {
  if (!held) return;
  clearTimeout(held.timer);
  held = null;
  redraw();
}

/** The finger is still down, and lifting it would tap whatever comes to be under it. */
function swallowTheLift() {
  const over = new AbortController();
  const listening = { capture: true, signal: over.signal };
  const swallow = (/** @type {Event} */ event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const lift of ["click", "touchend", "keyup"]) addEventListener(lift, swallow, { ...listening, passive: false });
  addEventListener("pointerdown", () => over.abort(), listening);
  addEventListener("keydown", (key) => key.repeat || over.abort(), listening);
  for (const lift of ["pointerup", "pointercancel"]) addEventListener(lift, () => setTimeout(() => over.abort(), LIFT_MS), listening);
}

/**
 * @param {string} text
 * @param {string} about what it acts on: a hold counts only if that is still on offer at its end
 * @param {() => unknown} action @param {{kind?: string, focus?: boolean}} [look]
 */
export function holdButton(text, about, action, { kind = "button", focus } = {}) {
  function finish() {
    const offered = [...document.querySelectorAll(".hold")];
    letGo();
    if (!offered.some((each) => each.getAttribute("data-about") === about)) return;
    swallowTheLift();
    action();
  }
  function press() {
    letGo();
    held = { about, timer: setTimeout(finish, HOLD_MS) };
    redraw();
  }
  return html`<button
    type="button"
    class="${kind} ${classes({ hold: true, down: held?.about === about })}"
    data-about=${about}
    ?data-focus=${focus}
    @pointerdown=${(/** @type {PointerEvent} */ event) => event.button === 0 && press()}
    @keydown=${(/** @type {KeyboardEvent} */ key) => isTapKey(key) && !key.repeat && press()}
    @pointerleave=${letGo}
    @contextmenu=${(/** @type {Event} */ event) => event.preventDefault()}
  >
    ${text}
  </button>`;
}

// Heard on the window, since the button may be gone by then.
for (const end of ["pointerup", "pointercancel", "keyup"]) addEventListener(end, letGo, true);
addEventListener("blur", letGo);
