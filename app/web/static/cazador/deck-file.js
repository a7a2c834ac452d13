// A deck and its expansions from files. The server reads each file's own text, and says what is wrong with it.
import { Mistake } from "../core/actions.js";
import { html } from "../core/page.js";
import { Problem } from "../core/server.js";
import { t } from "../words/index.js";

/** @typedef {"deck" | "expansions"} Field */

const LARGEST_FILE = 1_000_000;
const LINE_AT_FAULT = /(?<=^[^:]*(?:line|línea) )\d+(?=, column)/;
const FILE_AT_FAULT = /^options\.(?:deck|expansions\[(\d+)\])\.?/;

/** A picked file cannot be read once it has changed, but its handle can. @type {WeakMap<File, FileSystemFileHandle>} */
const handles = new WeakMap();

/** @param {Schema["CazadorCatalog"]} catalog */
export function deckFields({ deck }) {
  const sample = `data:application/json,${encodeURIComponent(JSON.stringify(deck, null, 2))}`;
  return html`${fileField("deck", t.cazador.ownDeck)}
    <p class="hint">
      ${t.cazador.withoutAFile(deck.name)}
      <a href=${sample} download="deck.json">${t.cazador.downloadDeck}</a>
    </p>
    ${fileField("expansions", t.cazador.expansions)}
    <p class="hint">${t.cazador.aboutExpansions}</p>`;
}

/** @param {Field} field @param {string} label */
const fileField = (field, label) =>
  html`<label class="field">
    ${label}
    <input
      id=${field}
      type="file"
      name=${field}
      accept=".json,application/json"
      ?multiple=${field === "expansions"}
      @click=${pickWithHandles}
    />
  </label>`;

/** Only Chromium gives handles, and not over plain HTTP. @param {Event & {target: HTMLInputElement}} click */
async function pickWithHandles(click) {
  if (!window.showOpenFilePicker) return;
  click.preventDefault();
  const picked = new DataTransfer();
  for (const handle of await window.showOpenFilePicker({ multiple: click.target.multiple }).catch(() => [])) {
    const file = await handle.getFile();
    handles.set(file, handle);
    picked.items.add(file);
  }
  if (picked.files.length) click.target.files = picked.files;
}

/** @type {NonNullable<GameFace["withOptions"]>} */
export async function withDeck(fields, send) {
  const [deck] = await pickedIn(fields, "deck");
  const expansions = await pickedIn(fields, "expansions");
  const files = deck ? [deck, ...expansions] : expansions;
  if (!files.length) return send("{}");
  // Broken JSON would run on into the next file, so it goes alone, for the server to say where it breaks.
  const broken = files.find(({ text }) => !isJson(text));
  // It starts on the body's second line, so that its columns are its own.
  const options = broken
    ? `{"deck":\n${broken.text}}`
    : `{"deck":${deck?.text ?? null},"expansions":[${expansions.map(({ text }) => text).join()}]}`;
  return send(options).catch((error) => {
    if (!(error instanceof Problem && error.code === "invalid_request")) throw error;
    const [path = "", index] = FILE_AT_FAULT.exec(error.message) ?? [];
    const file = broken ?? (path && (index ? expansions[Number(index)] : deck));
    const names = (file ? [file] : files).map(({ name }) => name).join(", ");
    const fault = error.message.slice(path.length).replace(LINE_AT_FAULT, (line) => String(Number(line) - 1));
    throw new Mistake(`${names}: ${fault}`);
  });
}

/** @param {FormData} fields @param {Field} field */
async function pickedIn(fields, field) {
  const picked = [];
  for (const file of fields.getAll(field)) {
    if (!(file instanceof File) || !file.name) continue;
    const { name } = file;
    if (file.size > LARGEST_FILE) throw new Mistake(`${name}: ${t.refusals.too_large}`);
    const text = decode(await read(file, field), name);
    const notOne = field === "deck" ? t.cazador.notADeck : t.cazador.notAnExpansion;
    if (!text.trimStart().startsWith("{")) throw new Mistake(notOne(name));
    picked.push({ name, text });
  }
  return picked;
}

/** @param {string} text */
function isJson(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** @param {File} file @param {Field} field */
async function read(file, field) {
  try {
    const latest = (await handles.get(file)?.getFile()) ?? file;
    return new Uint8Array(await latest.arrayBuffer());
  } catch {
    const input = /** @type {HTMLInputElement} */ (document.getElementById(field));
    input.value = "";
    input.click();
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
