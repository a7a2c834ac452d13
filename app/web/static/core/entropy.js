// The host's share of the deal. A log cannot show that it is the text that was sent, nor that the
// server, having read it, put no entry before it. So the sender remembers.
import { randomText } from "./http.js";
import { Notebook } from "./storage.js";

/** Each attempt to start a match: the version that it asked for, and its text. @type {Notebook<string[]>} */
const attempts = new Notebook("starts", 100);

/** To be sent with this view's version as `expected_version`. @param {View} lobby */
export function startCommand({ id, version }) {
  const entropy = randomText();
  attempts.set(id, [...(attempts.get(id) ?? []), `${version + 1} ${entropy}`]);
  return /** @type {const} */ ({ type: "start", entropy });
}

/**
 * False if this browser started the match, and the log has other entropy or has it later.
 * @param {string} id @param {{version: number, text: string}} recorded
 */
export const isAsSent = (id, { version, text }) =>
  attempts.get(id)?.includes(`${version} ${text}`) ?? true;
