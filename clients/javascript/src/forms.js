// From a view's form to a move.
import { Problem } from "./problem.js";

/** @import {AnyView, Move, Schemas} from "../shapes.js" */
/** @typedef {Schemas["MoveForm"]} Form */

/**
 * The form's example with these values. Throws `invalid_request` for one that does not fit.
 * @param {AnyView} view @param {Form} form @param {Record<string, unknown>} values
 */
export function fill(view, form, values) {
  for (const [name, value] of Object.entries(values)) {
    const field = form.fields.find((each) => each.name === name);
    const wanted = field ? unmet(field, value) : `not a field of the form, which has: ${form.fields.map((each) => each.name).join(", ")}`;
    if (wanted) throw new Problem({ code: "invalid_request", detail: `${name}: ${wanted}` });
  }
  return /** @type {Move} */ ({ ...view.legal_moves[form.move], ...values });
}

/** What the field takes, unless the value is such. @param {Form["fields"][number]} field @param {unknown} value */
export function unmet(field, value) {
  switch (field.type) {
    case "some": {
      const fits = Array.isArray(value) && isWithin(field, value.length) && areAmong(value, field.items);
      return fits ? null : `${field.least} to ${field.most} of the form's items, each no more often than it is there`;
    }
    case "one_of":
      return areAmong([value], field.items) ? null : "one of the form's items";
    case "between":
      return Number.isInteger(value) && isWithin(field, Number(value)) ? null : `${field.least} to ${field.most} (a whole number)`;
    case "typed": {
      const fits = typeof value === "string" && value.trim() && [...value].length <= field.longest && !/[\p{Cc}\p{Zl}\p{Zp}]/u.test(value);
      return fits ? null : `a line of 1 to ${field.longest} characters`;
    }
  }
}

/** @param {{least: number, most: number}} field @param {number} number */
const isWithin = ({ least, most }, number) => least <= number && number <= most;

/** @param {readonly unknown[]} chosen @param {readonly unknown[]} items */
function areAmong(chosen, items) {
  const left = items.map(asText);
  return chosen.map(asText).every((item) => left.includes(item) && left.splice(left.indexOf(item), 1));
}

/** Alike whatever the order of its fields. @param {unknown} value */
const asText = (value) =>
  JSON.stringify(value, (_, part) => (part?.constructor === Object ? Object.fromEntries(Object.entries(part).sort()) : part));
