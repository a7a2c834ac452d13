import { t } from "../words/index.js";
import { attempt, busy } from "./actions.js";
import { html, nothing, redraw } from "./page.js";
import { closeSheet } from "./sheets.js";

export { closeSheet, openSheet } from "./sheets.js";

/**
 * @typedef {object} Look
 * @property {string} [kind] its classes
 * @property {string} [label] for a screen reader, when the content does not say it all
 * @property {boolean} [pressed]
 * @property {boolean} [off]
 * @property {boolean} [focus] takes the focus when the focused control has gone
 * @property {boolean} [waits] takes no tap while an action is under way
 * @property {boolean} [atOnce] takes even a tap that may have been meant for something else
 * @property {string | number} [about] what it acts on, where its words do not tell that
 * @property {string} [spot] where on the table it is, for cards to fly to
 */

/**
 * A button that changes only what is on screen.
 * It is never `disabled`, since that would take the keyboard's focus away from it.
 * @param {Drawing} content @param {(event: MouseEvent) => unknown} onTap @param {Look} [look]
 */
export function toggle(content, onTap, look = {}) {
  const { kind = "button", label, pressed, off, focus, waits, atOnce, about, spot } = look;
  const idle = () => Boolean(off || (waits && busy()));
  /** @param {MouseEvent} event */
  const tap = (event) => {
    if (idle()) return;
    onTap(event);
    redraw();
  };
  return html`<button
    type="button"
    class=${kind}
    aria-label=${label ?? nothing}
    aria-pressed=${pressed ?? nothing}
    aria-disabled=${idle()}
    ?data-off=${off}
    ?data-focus=${focus}
    ?data-at-once=${atOnce}
    data-about=${about ?? nothing}
    data-spot=${spot ?? nothing}
    @click=${tap}
  >
    ${content}
  </button>`;
}

/** A button that asks the server. @param {Drawing} content @param {() => unknown} action @param {Look} [look] */
export const button = (content, action, look) =>
  toggle(content, () => attempt(action), { ...look, waits: true });

/** @param {Drawing} content @param {string} path @param {string} [kind] */
export const link = (content, path, kind = "button") =>
  html`<a class=${kind} href="#${path}">${content}</a>`;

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

/**
 * @param {string} label @param {string} name
 * @param {[value: string | number, text: string][]} options @param {string | number} [chosen]
 */
export const choice = (label, name, options, chosen) =>
  html`<div class="field">
    <label for=${name}>${label}</label>
    <select id=${name} name=${name}>
      ${options.map(
        ([value, text]) =>
          html`<option value=${value} ?selected=${value === chosen}>${text}</option>`,
      )}
    </select>
  </div>`;

/** @param {string} label @param {string} name */
export const tick = (label, name) =>
  html`<label class="tick"><input type="checkbox" name=${name} />${label}</label>`;

/** @param {string} title */
export const heading = (title) => html`<h1 tabindex="-1">${title}</h1>`;

/**
 * Whatever stands in someone's way is said here, so that there is always a way on.
 * @param {string} title @param {string} sentence @param {Drawing} [ways] besides going home
 */
export const impasse = (title, sentence, ways) =>
  html`<section class="paper narrow impasse">
    ${heading(title)}
    <p role="alert">${sentence}</p>
    ${ways} ${link(t.home, "/")}
  </section>`;

let copied = "";

/** An address to pass on, or a code to keep. @param {string} label @param {string} address */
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
    ${"share" in navigator && address.startsWith("http") ? toggle(t.share, share) : nothing}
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
