// Drawn here, so that a code goes nowhere but to the screen.
import { html } from "../core/page.js";

/** @param {string} text @param {string} label */
export async function qrCode(text, label) {
  const { encode } = await import("../vendor/uqr.js");
  const { size, data } = encode(text, { ecc: "M", border: 4 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return html`<svg class="qr" role="img" aria-label=${label} viewBox="0 0 ${size} ${size}">
    <path d=${squares.join("")} />
  </svg>`;
}
