// A deck from a file. The server reads the file's own text, and says what is wrong with it.
import { Mistake } from "../core/actions.js";
import { html } from "../core/page.js";
import { Problem } from "../core/server.js";
import { t } from "../words/index.js";

const LARGEST_FILE = 1_000_000;
const LINE_AT_FAULT = /(?<=^[^:]*(?:line|línea) )\d+(?=, column)/;

/** A picked file cannot be read once it has changed, but its handle can. @type {WeakMap<File, FileSystemFileHandle>} */
const handles = new WeakMap();

/** @param {Schema["CazadorCatalog"]} catalog */
export function deckField({ deck }) {
  const sample = `data:application/json,${encodeURIComponent(JSON.stringify(deck, null, 2))}`;
  return html`<label class="field">
      ${t.cazador.ownDeck}
      <input id="deck" type="file" name="deck" accept=".json,application/json" @click=${pickWithHandle} />
    </label>
    <p class="hint">
      ${t.cazador.withoutAFile(deck.name)}
      <a href=${sample} download="deck.json">${t.cazador.downloadDeck}</a>
    </p>`;
}

/** Only Chromium gives handles, and not over plain HTTP. @param {Event & {target: HTMLInputElement}} click */
async function pickWithHandle(click) {
  if (!window.showOpenFilePicker) return;
  click.preventDefault();
  const [handle] = await window.showOpenFilePicker().catch(() => []);
  if (!handle) return;
  const [file, picked] = [await handle.getFile(), new DataTransfer()];
  handles.set(file, handle);
  picked.items.add(file);
  click.target.files = picked.files;
}

/** @type {NonNullable<GameFace["withOptions"]>} */
export async function withDeck(fields, send) {
  const file = fields.get("deck");
  if (!(file instanceof File) || !file.name) return send("{}");
  if (file.size > LARGEST_FILE) throw new Mistake(t.refusals.too_large);
  const text = decode(await read(file), file.name);
  if (!text.trimStart().startsWith("{")) throw new Mistake(t.cazador.notADeck(file.name));
  // The file starts on the body's second line, so that its columns are its own.
  return send(`{"deck":\n${text}}`).catch((error) => {
    if (!(error instanceof Problem && error.code === "invalid_request")) throw error;
    const fault = error.message.replace(LINE_AT_FAULT, (line) => String(Number(line) - 1));
    throw new Mistake(`${file.name}: ${fault.replace(/^options\.deck\.?/, "")}`);
  });
}

/** @param {File} file */
async function read(file) {
  try {
    const latest = (await handles.get(file)?.getFile()) ?? file;
    return new Uint8Array(await latest.arrayBuffer());
  } catch {
    const field = /** @type {HTMLInputElement} */ (document.getElementById("deck"));
    field.value = "";
    field.click();
    throw new Mistake(t.cazador.pickItAgain(file.name));
  }
}

/** @param {Uint8Array} bytes @param {string} name */
function decode(bytes, name) {
  // Some editors on Windows save text as UTF-16, which its first byte gives away.
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0] ?? 0] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Mistake(t.cazador.notUtf8(name));
  }
}
