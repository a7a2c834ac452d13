// Whatever costs something asks first, in one sheet.
import { t } from "../words/index.js";
import { closeSheet, form, openSheet, sheet, toggle } from "./controls.js";
import { html, redraw } from "./page.js";

/** @import {Look} from "./controls.js" */
/** @typedef {{title: string, content: Drawing, action: (fields: FormData) => unknown, yes: string, no: string, harmless: boolean}} Question */

const SHEET = "confirming";

/** Those whose buttons are in the drawing that is being made. @type {Map<string, Question>} */
const offered = new Map();
let asked = "";

/**
 * A button that asks first. Its question closes if the button goes.
 * @param {string} title @param {Drawing} content @param {Question["action"]} action
 * @param {Look & {yes?: string, no?: string, harmless?: boolean}} [look]
 */
export function confirmed(title, content, action, { yes = title, no = t.cancel, harmless = false, ...look } = {}) {
  const key = `${title} ${look.about}`;
  offered.set(key, { title, content, action, yes, no, harmless });
  return toggle(title, () => ask(key), look);
}

/** @param {string} key */
function ask(key) {
  asked = key;
  redraw();
  document.getElementById(SHEET)?.querySelector("form")?.reset();
  openSheet(SHEET);
}

/** Comes last in a drawing. */
export function drawConfirming() {
  const question = offered.get(asked);
  offered.clear();
  if (!question) {
    asked = "";
    return "";
  }
  /** @param {FormData} fields */
  const confirm = (fields) => {
    asked = "";
    return question.action(fields);
  };
  const content = html`<div class="stack">${question.content}</div>
    <div class="row">
      ${toggle(question.no, () => closeSheet(SHEET))}
      <button class="button ${question.harmless ? "primary" : "danger"}">${question.yes}</button>
    </div>`;
  return sheet(SHEET, question.title, form("stack", confirm, content));
}
