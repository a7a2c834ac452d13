// Nothing is changed until the operator has said so twice.
import { closeSheet, form, openSheet, sheet, toggle } from "../core/controls.js";
import { html, redraw } from "../core/page.js";
import { t } from "../words/index.js";

const SHEET = "confirming";

/** @type {{title: string, content: Drawing, action: (fields: FormData) => unknown}} */
let asked = { title: "", content: "", action: () => {} };

/**
 * A button that asks first.
 * @param {string} title @param {Drawing} content @param {typeof asked.action} action
 * @param {string} [kind]
 */
export const confirmed = (title, content, action, kind = "button") =>
  toggle(title, () => open({ title, content, action }), { kind });

/** @param {typeof asked} question */
function open(question) {
  asked = question;
  redraw();
  document.getElementById(SHEET)?.querySelector("form")?.reset();
  openSheet(SHEET);
}

export function drawConfirming() {
  /** @param {FormData} fields */
  function confirm(fields) {
    closeSheet(SHEET);
    return asked.action(fields);
  }
  const content = html`${asked.content}
    <div class="row">
      ${toggle(t.cancel, () => closeSheet(SHEET))}
      <button class="button danger">${asked.title}</button>
    </div>`;
  return sheet(SHEET, asked.title, form("stack", confirm, content));
}
