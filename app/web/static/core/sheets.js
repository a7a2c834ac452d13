// An open sheet has an entry of its own in the history, so that Back closes it and no more.
import { noteWhatIsAtHand } from "./taps.js";

/** The address whose extra entry the browser is on, if it is on one. @type {string | null} */
let sheetOver = history.state?.sheet ? location.href : null;

/** @param {string} id */
const sheetCalled = (id) => /** @type {HTMLDialogElement | null} */ (document.getElementById(id));

/** @param {string} id */
export function openSheet(id) {
  sheetCalled(id)?.showModal();
  noteWhatIsAtHand();
  catchBack();
}

/** For what opens as a sheet does, but is no dialog. It takes the event `back`, and cancels it. */
export function catchBack() {
  if (!history.state?.sheet) history.pushState({ sheet: true }, "");
  sheetOver = location.href;
}

/** @param {string} id */
export function closeSheet(id) {
  sheetCalled(id)?.close();
  noteWhatIsAtHand();
}

addEventListener("popstate", ({ state }) => {
  if (sheetOver === location.href && !state?.sheet) {
    const open = document.querySelector("dialog[open]");
    // A sheet that was closed in another way left its entry behind, and Back means Back.
    if (open) closeSheet(open.id);
    else if (dispatchEvent(new Event("back", { cancelable: true }))) history.back();
  }
  sheetOver = state?.sheet ? location.href : null;
});
