// Random text, and the signatures of commands and receipts.
import { bytesToHex, getPublicKey, hexToBytes, sha512, sign, verify } from "./vendor/noble.js";

/** @import {AnyView, Receipt} from "../shapes.js" */

/** @param {string} text */
const utf8 = (text) => new TextEncoder().encode(text);

export const randomHex = (bytes = 16) => bytesToHex(crypto.getRandomValues(new Uint8Array(bytes)));

/** A player's share of a deal. */
export const freshEntropy = () => randomHex();

/** @param {string} text */
export const digest = (text) => bytesToHex(sha512(utf8(text))).slice(0, 32);

/** RFC 8785. @param {any} value @returns {string} */
function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const member = (/** @type {string} */ key) => `${JSON.stringify(key)}:${canonical(value[key])}`;
  return `{${Object.keys(value).sort().map(member).join(",")}}`;
}

export class Key {
  #secret;

  /** @param {string} secret in hex */
  constructor(secret) {
    this.#secret = hexToBytes(secret);
    this.public = bytesToHex(getPublicKey(this.#secret));
  }

  /** @param {object} command @param {number} seat @param {AnyView} seen */
  sign(command, seat, { id, version, hash }) {
    const given = Object.entries(JSON.parse(JSON.stringify(command))).filter(([, value]) => value !== null);
    const signed = canonical({ match_id: id, seat, version, hash, command: Object.fromEntries(given) });
    return bytesToHex(sign(utf8(`tapete-command-v1:${signed}`), this.#secret));
  }
}

/** @param {Receipt} receipt */
export function isSigned({ signature, ...rest }) {
  if (!/^[0-9a-f]{64} [0-9a-f]{128}$/.test(`${rest.public_key} ${signature}`)) return false;
  const text = utf8(`tapete-receipt-v1:${canonical(rest)}`);
  return verify(hexToBytes(signature), text, hexToBytes(rest.public_key), { zip215: false });
}
