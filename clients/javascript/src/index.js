export { Client, connect } from "./client.js";
export { fill } from "./forms.js";
export { Match } from "./match.js";
export { Problem } from "./problem.js";
export { rebuild } from "./rebuild/view.js";

/**
 * @typedef {import("../shapes.js").Entry} Entry
 * @typedef {import("../shapes.js").Evidence} Evidence
 * @typedef {import("../shapes.js").Move} Move
 * @typedef {import("../shapes.js").News} News
 * @typedef {import("../shapes.js").Pacing} Pacing
 * @typedef {import("../shapes.js").Schemas} Schemas
 * @typedef {import("../shapes.js").Store} Store
 * @typedef {import("../shapes.js").Update} Update
 * @typedef {import("../shapes.js").View} View
 */
