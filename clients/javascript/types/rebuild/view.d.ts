/**
 * The view after these entries, which start at version 1 and are as that seat was sent them.
 * The `table` of any game but PLAGA and CAZADOR stays `null`.
 * @param {readonly Entry[]} entries
 * @param {number | string | null} [you] a seat as it is numbered by then, a player's id, or a spectator
 * @returns {RebuiltView}
 */
export function rebuild(entries: readonly Entry[], you?: number | string | null): RebuiltView;
/** The one view, as each entry leaves it. @param {readonly Entry[]} entries @param {number | string | null} you */
export function viewsOf(entries: readonly Entry[], you: number | string | null): Generator<Fields, void, unknown>;
import type { Entry } from "../../shapes.js";
import type { RebuiltView } from "../../shapes.js";
import type { Fields } from "./fields.js";
