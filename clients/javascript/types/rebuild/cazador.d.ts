/** @param {Fields} view @param {Fields} event */
export function foldCazador(view: Fields, event: Fields): void;
import type { Fields } from "./fields.js";
