// What can be done now, as buttons and forms.
import { busy } from "../core/actions.js";
import { button, form, toggle } from "../core/controls.js";
import { asThePageSays } from "../core/names.js";
import { html, nothing, redraw } from "../core/page.js";
import { t } from "../words/index.js";

/** @import {Picking} from "./picking.js" */

const MOST_CHIPS = 13;

/** @param {Picking} picking */
export function drawMoves(picking) {
  const { view, inRetrospect } = picking.scene;
  if (inRetrospect) return nothing;
  if (!view.legal_moves.length) return html`<p class="guide">${t.table.waiting}</p>`;
  const { offered, picked } = picking;

  /** @param {number} place @param {number} order */
  function drawMove(place, order) {
    const [move, number] = [view.legal_moves[place], picking.formOf(place)];
    if (number >= 0) return drawForm(picking, number);
    const kind = picked.length && offered.length === 1 ? "button primary" : "button";
    const look = { kind, focus: !order && !picking.isByTapping };
    return move && button(asThePageSays(view, view.words?.moves[place] ?? ""), () => picking.play(move), look);
  }

  return html`<p class="guide" aria-live="polite">${guidance(picking)}</p>
    <div class="options" role="group" aria-label=${t.table.moves}>${offered.map(drawMove)}</div>`;
}

/** @param {Picking} picking */
function guidance(picking) {
  const { view } = picking.scene;
  if (view.you === null || !view.awaiting.includes(view.you)) return t.table.mayInterrupt;
  if (view.window) return t.table.inAWindow;
  const [place = -1, ...others] = picking.offered;
  const number = others.length ? -1 : picking.formOf(place);
  const field = picking.missing(number);
  const [blank, words] = [view.forms[number]?.fields[field], view.words?.forms[number]?.fields[field]];
  if (blank?.type === "some") return (picking.onTheTable(number, field).length ? t.table.tapSome : t.table.chooseSome)(blank.least, blank.most);
  if (blank && words && !picking.onTheTable(number, field).length) return `${asThePageSays(view, words.label)}…`;
  if (!picking.isByTapping) return t.table.choose;
  if (!picking.picked.length) return t.table.tapACard;
  if (place < 0) return t.table.tapAnother;
  return picking.picked.some((piece) => picking.moveOnTap(piece)) ? t.table.tapAgain : t.table.choose;
}

/** @param {Picking} picking @param {number} number */
function drawForm(picking, number) {
  const { view } = picking.scene;
  const [fields, words] = [view.forms[number]?.fields ?? [], view.words?.forms[number]];
  const missing = picking.missing(number);
  const isFilled = missing < 0;
  // What is to be said of some cards is asked once they are chosen.
  const asked = picking.onTheTable(number, missing).length ? fields.slice(0, missing + 1) : fields;
  return form(
    "filling",
    () => isFilled && picking.play(picking.filled(number)),
    html`${asked.map((_, field) => drawField(picking, number, field))}
      <button class="button primary" aria-disabled=${busy() || !isFilled} ?data-off=${!isFilled}>
        ${asThePageSays(view, words?.title ?? "")}
      </button>`,
  );
}

/** @param {Picking} picking @param {number} number @param {number} field */
function drawField(picking, number, field) {
  const { view } = picking.scene;
  const [blank, words] = [view.forms[number]?.fields[field], view.words?.forms[number]?.fields[field]];
  const label = asThePageSays(view, words?.label ?? "");
  if (blank?.type === "between" || blank?.type === "typed") return drawBox(picking, number, field, blank, label);
  const items = (words?.items ?? []).map((said, item) => ({ item, said: asThePageSays(view, said) }));
  return drawItems(picking, number, field, items, label);
}

/**
 * @param {Picking} picking @param {number} number @param {number} field
 * @param {Schema["BetweenField"] | Schema["TypedField"]} blank @param {string} label
 */
function drawBox(picking, number, field, blank, label) {
  /** @param {{target: HTMLInputElement}} event */
  function note({ target }) {
    picking.type(number, field, target.value);
    redraw();
  }
  const text = picking.typed(number, field);
  if (blank.type === "between") {
    return html`<label>
      <span>${label} <small>${t.table.between(blank.least, blank.most)}</small></span>
      <input type="number" required min=${blank.least} max=${blank.most} .value=${text} @input=${note} />
    </label>`;
  }
  return html`<label>
    <span>${label} <small>${[...text].length}/${blank.longest}</small></span>
    <input required dir="auto" autocomplete="off" .value=${text} @input=${note} />
  </label>`;
}

/**
 * Those that are no piece on the table.
 * @param {Picking} picking @param {number} number @param {number} field
 * @param {{item: number, said: string}[]} items @param {string} label
 */
function drawItems(picking, number, field, items, label) {
  const isOneOf = picking.scene.view.forms[number]?.fields[field]?.type === "one_of";
  const [onTheTable, chosen] = [picking.onTheTable(number, field), picking.chosen(number, field)];
  const offTheTable = items.filter(({ item }) => !onTheTable.includes(item));
  if (!offTheTable.length) return nothing;
  if (isOneOf && offTheTable.length > MOST_CHIPS) {
    /** @param {{target: HTMLSelectElement}} event */
    const choose = ({ target }) => {
      picking.choose(number, field, Number(target.value));
      redraw();
    };
    return html`<select aria-label=${label} @change=${choose}>
      <option hidden .selected=${!chosen.length}>${label}</option>
      ${offTheTable.map(({ item, said }) => html`<option value=${item} .selected=${chosen.includes(item)}>${said}</option>`)}
    </select>`;
  }
  const isTheOnly = isOneOf && items.length === 1;
  return html`<div class="choices" role="group" aria-label=${label}>
    ${offTheTable.map(({ item, said }) =>
      toggle(said, () => picking.choose(number, field, item), { kind: "chip", pressed: isTheOnly || chosen.includes(item) }),
    )}
  </div>`;
}
