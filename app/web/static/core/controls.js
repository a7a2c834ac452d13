import { t } from "../words/index.js";
import { attempt, busy } from "./actions.js";
import { html, nothing, redraw } from "./page.js";

/**
 * @typedef {object} Look
 * @property {string} [kind] its classes
 * @property {string} [label] for a screen reader, when the content does not say it all
 * @property {boolean} [pressed]
 * @property {boolean} [off]
 * @property {boolean} [focus] takes the focus when the focused control has gone
 */

/**
 * A button that changes only what is on screen.
 * It is never `disabled`, since that would take the keyboard's focus away from it.
 * @param {Drawing} content @param {(event: MouseEvent) => unknown} onTap @param {Look} [look]
 */
export function toggle(content, onTap, { kind = "button", label, pressed, off, focus } = {}) {
  /** @param {MouseEvent} event */
  const tap = (event) => {
    if (off || busy()) return;
    onTap(event);
    redraw();
  };
  return html`<button
    type="button"
    class=${kind}
    aria-label=${label ?? nothing}
    aria-pressed=${pressed ?? nothing}
    aria-disabled=${off || busy()}
    ?data-off=${off}
    ?data-focus=${focus}
    @click=${tap}
  >
    ${content}
  </button>`;
}

/** A button that asks the server. @param {Drawing} content @param {() => unknown} action @param {Look} [look] */
export const button = (content, action, look) => toggle(content, () => attempt(action), look);

/** @param {string} kind @param {(fields: FormData) => unknown} action @param {Drawing} content */
export function form(kind, action, content) {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const submit = (event) => {
    event.preventDefault();
    attempt(() => action(new FormData(event.target)));
  };
  return html`<form class=${kind} @submit=${submit}>${content}</form>`;
}

/** @param {string} text */
export const submitButton = (text) =>
  html`<button class="button primary" aria-disabled=${busy()}>${text}</button>`;

/** @param {string} label @param {string} name @param {[value: string | number, text: string][]} options */
export const choice = (label, name, options) =>
  html`<div class="field">
    <label for=${name}>${label}</label>
    <select id=${name} name=${name}>
      ${options.map(([value, text]) => html`<option value=${value}>${text}</option>`)}
    </select>
  </div>`;

/** @param {string} title */
export const heading = (title) => html`<h1 tabindex="-1">${title}</h1>`;

let copied = "";

/** An address to pass on. @param {string} label @param {string} address */
export function shareable(label, address) {
  /** @param {MouseEvent} event */
  function copy({ currentTarget }) {
    const field = /** @type {HTMLElement} */ (currentTarget).parentElement?.querySelector("input");
    field?.select();
    // `navigator.clipboard` is withheld over plain HTTP.
    if (document.execCommand("copy")) copied = address;
  }
  const share = () => navigator.share({ url: address }).catch(() => {});
  return html`<div class="shareable">
    <label class="field">${label}<input readonly .value=${address} /></label>
    ${toggle(copied === address ? t.copied : t.copy, copy)}
    ${"share" in navigator ? toggle(t.share, share) : nothing}
  </div>`;
}

/**
 * A sheet over the screen, opened by `openSheet`. The browser traps the focus and handles Escape.
 * @param {string} id @param {string} title @param {Drawing} content
 */
export const sheet = (id, title, content) =>
  html`<dialog id=${id} class="paper" aria-labelledby="${id}-title">
    <header>
      <h2 id="${id}-title">${title}</h2>
      ${toggle("✕", () => closeSheet(id), { kind: "button round", label: t.close })}
    </header>
    ${content}
  </dialog>`;

/** @param {string} id */
const sheetCalled = (id) => /** @type {HTMLDialogElement | null} */ (document.getElementById(id));
/** @param {string} id */
export const openSheet = (id) => sheetCalled(id)?.showModal();
/** @param {string} id */
export const closeSheet = (id) => sheetCalled(id)?.close();
