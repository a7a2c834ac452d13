// A deck from a file. Whether it is a sound deck is for the server to say.
import { Mistake } from "../core/actions.js";
import { html } from "../core/page.js";
import { t } from "../words/index.js";

const LARGEST_FILE = 5_000_000;

/** @param {Schema["CazadorCatalog"]} catalog */
export function deckField({ deck }) {
  const sample = `data:application/json,${encodeURIComponent(JSON.stringify(deck, null, 2))}`;
  return html`<label class="field">
      ${t.cazador.ownDeck}
      <input type="file" name="deck" accept=".json,application/json" />
    </label>
    <p class="hint">
      ${t.cazador.withoutAFile(deck.name)}
      <a href=${sample} download="deck.json">${t.cazador.downloadDeck}</a>
    </p>`;
}

/** @param {FormData} fields @returns {Promise<Schema["CazadorDeck"] | null>} */
export async function readDeck(fields) {
  const file = fields.get("deck");
  if (!(file instanceof File) || !file.name) return null;
  if (file.size > LARGEST_FILE) throw new Mistake(t.refusals.too_large);
  const deck = parse(new Uint8Array(await file.arrayBuffer()));
  if (!deck || typeof deck !== "object") throw new Mistake(t.cazador.notADeck(file.name));
  return deck;
}

/** @param {Uint8Array} bytes */
function parse(bytes) {
  // Some editors on Windows save text as UTF-16, which its first byte gives away.
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0] ?? 0] ?? "utf-8";
  try {
    return JSON.parse(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch {
    return null;
  }
}
