// PLAGA's pictures.
import { framed } from "../core/drawings.js";
import { svg } from "../core/page.js";

const LEAF = "#58a544";
const STRAW = "#d9a45b";

const tomate = svg`
  <path fill="#e2452f" d="M32 19c12-6 25 2 25 17 0 13-11 21-25 21S7 49 7 36c0-15 13-23 25-17z"/>
  <path fill=${LEAF} d="m32 17-13-3 6 7-8 6 11-2 4 8 4-8 11 2-8-6 6-7z"/>
  <path d="M32 19c0-5 1-8 4-11"/><path class="shine" d="M14 36c0 5 2 9 6 11"/>`;
const berenjena = svg`
  <path fill="#7a45a5" d="M38 14c-3 13-10 15-20 19C5 39 7 58 24 58c18 0 30-20 29-37z"/>
  <path fill=${LEAF} d="M35 22c0-8 5-13 12-11s10 9 7 17l-5-6-5 5-2-7z"/>
  <path d="M48 11c1-3 3-5 6-6"/><path class="shine" d="M16 45c1-3 4-5 8-6"/>`;
const mazorca = svg`
  <path fill="#f7cb3d" d="M32 4c8 0 12 14 12 28S40 56 32 56 20 46 20 32 24 4 32 4z"/>
  <path class="fine" d="M28 7c-2 12-2 26 0 42M36 7c2 12 2 26 0 42M24 14h16M22 21h20M21 28h22M21 35h22"/>
  <path fill="#7dbb4c" d="M32 60C46 59 50 46 55 27 42 31 33 42 32 60z"/>
  <path fill=${LEAF} d="M35 60C18 61 14 46 9 27c14 4 24 15 26 33z"/>`;
const brocoli = svg`
  <path fill="#b5d87c" d="M24 58c2-10 0-16-6-24h28c-6 8-8 14-6 24z"/><path d="M32 47V36m0 11 6-10"/>
  <path fill="#2f8f4e" d="M15 37C3 36 3 20 15 19c0-10 11-13 17-8 7-6 18-2 18 8 11 1 11 17-1 18-4 4-9 3-11 0-4 3-9 3-12 0-3 3-8 4-11 0z"/>
  <path class="fine" d="M17 27c1-3 4-4 7-3m6-5c2-2 6-2 8 1m0 8c3-2 6-1 8 1"/>`;
const mutante = svg`
  <path fill="#f7cb3d" d="M32 20C24 16 22 10 23 5c6 1 9 6 9 15z"/>
  <path fill="#e86aa6" d="M32 20c0-9 5-14 13-14 0 7-5 12-13 14z"/>
  <path fill="#35b8b2" d="M32 18c14 0 23 9 23 20 0 12-13 16-23 22C22 54 9 50 9 38c0-11 9-20 23-20z"/>
  <g fill="#fff"><circle cx="20" cy="36" r="5"/><circle cx="32" cy="30" r="6"/><circle cx="44" cy="36" r="5"/></g>
  <path class="dots" d="M21 37h0m11-6h0m11 6h0"/><path d="M25 46c4 4 10 4 14 0"/>`;

const oruga = svg`
  <path d="M10 48v6m11-8v6m11-3v6m11-6v6M45 18l-3-8m11 8 3-8"/>
  <g fill="#9fd143"><circle cx="10" cy="43" r="7"/><circle cx="20" cy="38" r="8"/>
  <circle cx="32" cy="42" r="8"/><circle cx="43" cy="41" r="8"/></g>
  <circle fill="#ee7b3c" cx="49" cy="27" r="11"/>
  <path class="dots" d="M45 25h0m8 0h0"/><path d="M46 31c2 2 5 2 7 0"/>`;
const escarabajo = svg`
  <path d="M18 30 8 24m8 16H6m13 9-9 8m36-27 10-6m-8 16h10m-13 9 9 8M28 13c-4-3-4-6-2-9m10 9c4-3 4-6 2-9"/>
  <circle fill="#3b3350" cx="32" cy="20" r="9"/>
  <ellipse fill="#f0b23e" cx="32" cy="40" rx="17" ry="19"/>
  <path d="M32 21v38M26 25c-4 9-4 20 0 30m12-30c4 9 4 20 0 30"/>`;
/** @param {Drawing} markings */
const bird = (markings) => svg`
  <path d="M28 47v11m-4 0h8m6-13v13m-3 0h8"/><path fill="#f2b632" d="m50 13 12 6-12 3z"/>
  <path fill="#3a3d52" d="M3 47c12-6 22-15 28-26 1-16 21-16 21-2 0 8-2 12-3 16-3 11-15 15-27 12L7 52z"/>
  ${markings}<circle fill="#fff" cx="43" cy="17" r="3.5"/>`;
const cuervo = bird(svg`<path fill="#565b78" d="M38 27c3 10-6 16-20 15 7-4 12-9 20-15z"/>`);
const caracol = svg`
  <path d="m49 24-3-11m8 11 4-11"/><path class="dots" d="M46 12h0m12 0h0"/>
  <path fill="#ecd9a3" d="M3 54c8-6 32-7 40-12 2-6 0-20 9-20s8 12 6 21c-2 9-7 11-14 11z"/>
  <circle fill="#c9783a" cx="26" cy="33" r="18"/>
  <path d="M26 34c4 1 6-5 1-7-7-3-12 5-8 11 6 8 18 3 18-6"/><path d="M51 33c2 1 3 1 5 0"/>`;
const langosta = svg`
  <path d="M52 24c-1-9-5-14-12-17m15 17c2-8 2-13 0-18M44 42l3 11h5M36 44l-1 9h4"/>
  <path fill="#b9b83f" d="M4 38c14-9 32-12 44-9l1 12C34 48 16 46 4 38z"/>
  <ellipse fill="#d3cf5a" cx="53" cy="32" rx="8" ry="10"/><path class="dots" d="M55 30h0"/>
  <path fill="#8e9a2f" d="M34 38 18 14l8 25c3 3 7 2 8-1z"/><path d="M18 14 11 53H5"/>`;

/** @param {string} colour @param {Drawing} label */
const bottle = (colour, label) => svg`
  <path fill=${STRAW} d="M26 3h12v8H26z"/>
  <path fill=${colour} d="M24 10h16v7c8 3 12 7 12 14v23c0 4-3 7-7 7H19c-4 0-7-3-7-7V31c0-7 4-11 12-14z"/>
  <circle fill="#fffaf0" cx="32" cy="41" r="15"/><g transform="translate(20 29) scale(.375)">${label}</g>`;
const heart = svg`<path fill="#e2452f" d="M32 58C-8 32 12-4 32 20 52-4 72 32 32 58z"/>`;
const basket = svg`
  <path d="M16 32c0-26 32-26 32 0"/><path fill=${STRAW} d="M7 31h50l-7 26H14z"/>
  <path class="fine" d="M10 40h44M12 49h40M21 31l2 26m9-26v26m11-26-2 26"/>`;
const plot = svg`
  <path fill="#96643a" d="M4 58c0-18 56-18 56 0z"/><path d="M32 46V26"/>
  <path fill=${LEAF} d="M32 32C18 33 12 25 11 15c13-1 21 5 21 17zm0-6C32 13 40 7 54 7c0 12-8 20-22 19z"/>`;
/** @param {Drawing} one @param {Drawing} other */
const exchange = (one, other) => svg`
  <g transform="scale(.56)">${one}</g><g transform="translate(28 28) scale(.56)">${other}</g>
  <path d="M39 10c9 0 13 5 13 14m-5-4 5 5 5-5M25 54c-9 0-13-5-13-14m-5 4 5-5 5 5"/>`;

/** @type {Record<string, Drawing>} */
const DRAWINGS = {
  ...{ tomate, berenjena, mazorca, brocoli, mutante },
  ...{ oruga, escarabajo, cuervo, caracol, langosta },
  remedio_tomate: bottle("#f3a08f", tomate),
  remedio_berenjena: bottle("#c3a3de", berenjena),
  remedio_mazorca: bottle("#fbe391", mazorca),
  remedio_brocoli: bottle("#9dd3a6", brocoli),
  remedio_abuela: bottle("#8fd3e0", heart),
  urraca: bird(svg`
    <path fill="#fff" d="M49 31c-1 12-12 18-25 16 8-4 14-12 25-16z"/>
    <path fill="#4a86c9" d="M38 26c2 9-6 15-20 15 7-4 12-9 20-15z"/>`),
  rebrote: plot,
  cambio_de_cesta: exchange(basket, basket),
  abono_turbo: svg`
    <path fill=${STRAW} d="M17 17 12 7c14 3 26 3 40 0l-5 10c8 12 10 28 6 40-14 3-28 3-42 0-4-12-2-28 6-40z"/>
    <path d="M17 17h30"/><path fill="#ffe45c" d="M36 23 22 41h9l-3 13 14-19h-9z"/>`,
  chaparron: svg`
    <path fill="#b6c6d6" d="M16 38C2 38 2 20 15 19 17 4 39 2 43 16c20-3 22 22 5 22z"/>
    <path stroke="#2f7fd0" d="m17 44-4 9m15-9-6 15m17-15-4 9m15-9-6 15"/>`,
  mariquitas: svg`
    <path d="M14 30 6 26m6 15H4m13 10-7 6m40-27 8-4m-6 15h8m-13 10 7 6M27 11l-4-6m14 6 4-6"/>
    <circle fill="#33291f" cx="32" cy="19" r="10"/><circle fill="#e2452f" cx="32" cy="39" r="20"/>
    <path d="M32 19v40"/><path class="dots big" d="M23 31h0m18 0h0M20 42h0m24 0h0M26 50h0m12 0h0"/>`,
  trueque: exchange(tomate, mazorca),
  cambio_de_huerto: exchange(plot, plot),
  vendaval: svg`
    <path class="gust" d="M5 24h30c12 0 11-16 1-16-4 0-6 2-7 5M9 34h41c12 0 11-15 2-15M5 44h26c11 0 10 14 1 14-3 0-5-2-6-4"/>
    <path fill="#ee9b3c" d="M46 56c-1-9 5-14 15-13 0 9-6 14-15 13z"/>`,
  carretilla: svg`
    <g transform="translate(14 5) scale(.45)">${tomate}</g>
    <path d="m48 28 13-7M40 42l5 14M17 48l10-7"/><path fill="#4a86c9" d="M5 25h46l-9 18H18z"/>
    <circle fill="#8b8f99" cx="16" cy="50" r="8"/><path class="dots" d="M16 50h0"/>`,
  tirachinas: svg`
    <path fill="#b57b43" d="M28 60V39C17 35 12 24 11 8h8c1 14 5 23 13 23s12-9 13-23h8c-1 16-6 27-17 31v21z"/>
    <path stroke="#c5371f" d="M13 13c10 11 28 11 38 0"/><circle fill="#8b8f99" cx="32" cy="18" r="5"/>`,
  shield: svg`
    <path fill="#3f8fe0" d="M32 4c8 5 16 7 24 7 1 24-6 40-24 50C14 51 7 35 8 11c8 0 16-2 24-7z"/>
    <path class="cross" d="M32 19v24M20 31h24"/>`,
  glass: svg`
    <path class="glass" d="M3 62V21L32 2l29 19v41z"/><path class="frame" d="M3 21h58M22 21V9m20 12V9"/>`,
};

/** A card that this client has never heard of gets the seedling. @param {string} id */
export const drawing = (id) => framed(id, DRAWINGS[id] ?? plot);
