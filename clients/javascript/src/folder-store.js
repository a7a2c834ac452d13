import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** A store for Node that outlasts the process: a file for each name, which only its owner can read. */
export class FolderStore {
  #folder;

  /** @param {string} folder */
  constructor(folder) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    this.#folder = folder;
  }

  /** @param {string} name */
  get(name) {
    const file = join(this.#folder, name);
    return existsSync(file) ? new TextDecoder().decode(readFileSync(file)) : null;
  }

  /** @param {string} name @param {string} text */
  set(name, text) {
    // Renamed into place, so that a crash leaves the old text or the new.
    const draft = join(this.#folder, `${name}.${process.pid}.tmp`);
    writeFileSync(draft, text, { mode: 0o600 });
    renameSync(draft, join(this.#folder, name));
  }
}
