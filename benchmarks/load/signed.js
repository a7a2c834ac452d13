import { generateKeyPairSync, sign } from "node:crypto";

import { SEATS } from "./table.js";
import { TapeteTable } from "./tapete.js";

const KEY_BYTES = 32;

function newKeys() {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const raw = publicKey.export({ format: "der", type: "spki" }).subarray(-KEY_BYTES);
  return { key: raw.toString("hex"), privateKey };
}

/** RFC 8785, for the whole numbers and text that a command holds. */
function canonical(value) {
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  const names = Object.keys(value).sort();
  return `{${names.map((name) => `"${name}":${canonical(value[name])}`)}}`;
}

/** The same play in `signed` matches, which refuse any command without a right signature. */
export class SignedTable extends TapeteTable {
  // Made once and kept as objects: making or parsing a key costs more than signing with it.
  #keys = SEATS.map(newKeys);

  async create(settings) {
    const view = await super.create({ ...settings, signed: true, key: this.#keys[0].key });
    if (!view.signed) throw new Error(`Match ${view.id} is not signed.`);
    return view;
  }

  async join(code, seat) {
    // The `start` is signed over the hash of the last join.
    this.view = JSON.parse(await super.join(code, seat, { key: this.#keys[seat].key }));
  }

  body(seat, command, version) {
    const { id, hash } = this.view;
    const given = Object.fromEntries(Object.entries(command).filter(([, each]) => each !== null));
    const text = canonical({ match_id: id, seat, version, hash, command: given });
    const message = Buffer.from(`tapete-command-v1:${text}`);
    const signature = sign(null, message, this.#keys[seat].privateKey).toString("hex");
    return { ...super.body(seat, command, version), signature };
  }
}
