/** @import {AnyView, Move, Schemas} from "../shapes.js" */
/** @typedef {Schemas["MoveForm"]} Form */
/**
 * The form's example with these values. Throws `invalid_request` for one that does not fit.
 * @param {AnyView} view @param {Form} form @param {Record<string, unknown>} values
 */
export function fill(view: AnyView, form: Form, values: Record<string, unknown>): Move;
/** What the field takes, unless the value is such. @param {Form["fields"][number]} field @param {unknown} value */
export function unmet(field: Form["fields"][number], value: unknown): string | null;
export type Form = Schemas["MoveForm"];
import type { AnyView } from "../shapes.js";
import type { Move } from "../shapes.js";
import type { Schemas } from "../shapes.js";
