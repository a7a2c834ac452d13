// The built-in deck's characters, put together from a few heads of hair, faces and things to hold.
import { svg } from "../core/page.js";
import { BLUE, DARK, GOLD, GREEN, RED, STEEL, THINGS, WHITE, WINE } from "./things.js";

const [FAIR, TAN, BROWN] = ["#f7d3b0", "#e0a878", "#a9714b"];
const [CHESTNUT, GINGER, PURPLE] = ["#6b4226", "#d9702e", "#7a45a5"];

/** @typedef {{behind?: Drawing, over?: Drawing}} Part what goes behind the head, and what over it */

/** @param {string} colour @returns {Part} */
const short = (colour) => ({
  over: svg`<path fill=${colour} d="M13 28C9 8 43 8 39 28l-3-7c-6 1-13 0-18-2z"/>`,
});
/** @param {string} colour @returns {Part} */
const long = (colour) => ({
  behind: svg`<path fill=${colour} d="M8 47c4-10-4-35 18-35s14 25 18 35z"/>`,
  over: svg`<path fill=${colour} d="M13 27c-1-18 27-18 26 0-6-1-11-4-13-8-2 4-7 7-13 8z"/>`,
});
/** @param {string} colour @returns {Part} */
const bun = (colour) => ({
  behind: svg`<circle fill=${colour} cx="26" cy="11" r="6"/>`,
  over: long(colour).over,
});
/** @param {string} colour @returns {Part} */
const cap = (colour) => ({
  over: svg`<path fill=${colour} d="M13 22c0-15 26-15 26-3l8 3z"/>`,
});
/** @param {string} colour @returns {Part} */
const mask = (colour) => ({
  over: svg`<path fill=${colour} d="M13 24h26v7c-5 3-10 2-13 0-3 2-8 3-13 0z"/>
    <g fill=${WHITE}><circle cx="21" cy="28" r="2.8"/><circle cx="31" cy="28" r="2.8"/></g>`,
});
/** @param {string} colour @returns {Part} */
const cape = (colour) => ({ behind: svg`<path fill=${colour} d="M0 64 8 39l18 6 18-6 8 25z"/>` });
/** @param {string} colour @returns {Part} */
const beard = (colour) => ({
  over: svg`<path fill=${colour} d="M13 30c0 24 26 24 26 0-5 5-8 2-13 2s-8 3-13-2z"/>`,
});
const moustache = { over: svg`<path fill=${DARK} d="M18 35c2-5 6-4 8-3 2-1 6-2 8 3-3 0-6 0-8-2-2 2-5 2-8 2z"/>` };
const glasses = { over: svg`<g fill=${WHITE}><circle cx="21" cy="28" r="4"/><circle cx="31" cy="28" r="4"/></g>` };
const shades = { over: svg`<path fill=${DARK} d="M14 25h24c0 9-10 9-12 2-2 7-12 7-12-2z"/>` };
const halo = { behind: svg`<circle fill="#ffe9a3" stroke="#c9941f" cx="26" cy="24" r="20"/>` };
const crown = { over: svg`<path fill=${GOLD} d="M16 17 14 5l7 5 5-7 5 7 7-5-2 12z"/>` };
const horns = { behind: svg`<path fill=${WHITE} d="M15 24C8 19 8 11 11 6c2 6 5 9 10 10h10c5-1 8-4 10-10 3 5 3 13-4 18z"/>` };
const sheet = { behind: svg`<path fill=${WHITE} d="M6 56C10 40 6 9 26 9s16 31 20 47z"/>` };
const witchHat = { over: svg`<path fill=${DARK} d="m5 22 12-5L30 1l5 16 12 5z"/>` };
const hood = { behind: svg`<path fill=${DARK} d="M7 50C5 24 14 10 26 5c12 5 21 19 19 45z"/>` };

const eyes = svg`<path class="dots" d="M21 28h0m10 0h0"/>`;
const frown = svg`<path d="m18 24 5 2m11-2-5 2"/>`;
const FACES = {
  glad: svg`${eyes}<path fill=${WHITE} d="M21 35h10c-1 5-9 5-10 0z"/>`,
  stern: svg`${eyes}${frown}<path d="M22 37c2-1 6-1 8 0"/>`,
  loud: svg`${eyes}${frown}<ellipse fill=${WINE} cx="26" cy="36.5" rx="4" ry="3"/>`,
  serene: svg`<path d="M18 28c2 2 4 2 6 0m4 0c2 2 4 2 6 0M22 36c2 2 6 2 8 0"/>`,
  queasy: svg`<path d="m19 26 4 4m0-4-4 4m10-4 4 4m0-4-4 4M20 37l3-2 3 2 3-2 3 2"/>`,
  wicked: svg`${eyes}${frown}<path fill=${WHITE} d="M19 34h14l-2 5-3-3h-4l-3 3z"/>`,
};

/**
 * @param {string} skin @param {string} shirt @param {keyof typeof FACES} face
 * @param {keyof typeof THINGS} thing @param {Part[]} parts from the back to the front
 */
const portrait = (skin, shirt, face, thing, ...parts) => svg`
  ${parts.map(({ behind }) => behind)}
  <path fill=${shirt} d="M5 66c0-15 6-21 21-21s21 6 21 21z"/>
  <path fill=${skin} d="M21 39v7c2 5 8 5 10 0v-7z"/>
  <ellipse fill=${skin} cx="26" cy="29" rx="13" ry="14"/>
  ${parts.map(({ over }) => over)}${FACES[face]}
  <g class="thing" transform="translate(37 32) scale(.48)">${THINGS[thing]}</g>`;

export const PORTRAITS = {
  el_fletero: portrait(TAN, BLUE, "stern", "truck", cap(RED), moustache),
  la_carnicera: portrait(FAIR, WHITE, "glad", "cleaver", bun(DARK)),
  el_patovica: portrait(BROWN, DARK, "stern", "dumbbell", shades),
  la_vecina_del_quinto: portrait(FAIR, PURPLE, "loud", "broom", bun(STEEL), glasses),
  el_remisero: portrait(TAN, GREEN, "loud", "taxi", short(DARK)),
  el_tio_del_brindis: portrait(FAIR, WINE, "glad", "flute", short(STEEL), moustache),
  dona_chancleta: portrait(BROWN, GOLD, "stern", "slipper", cape(RED), bun(STEEL), mask(RED)),
  el_hombre_persiana: portrait(TAN, STEEL, "stern", "shutter", cape(BLUE), short(DARK), mask(BLUE)),
  la_chica_megafono: portrait(FAIR, GREEN, "loud", "megaphone", cape(GOLD), long(GINGER), mask(GREEN)),
  el_hincha_atomico: portrait(TAN, "#9fd143", "loud", "drum", cape(PURPLE), cap(GOLD), mask(PURPLE)),
  higado_de_acero: portrait(STEEL, BLUE, "glad", "mug", cape(RED), mask(RED)),
  la_mujer_damajuana: portrait(BROWN, GOLD, "glad", "demijohn", cape(WINE), long(DARK), mask(WINE)),
  el_patrono_del_potrero: portrait(TAN, "#8fd3f0", "glad", "ball", halo, short(DARK)),
  la_diosa_del_amasijo: portrait(BROWN, WHITE, "serene", "rollingPin", halo, bun(CHESTNUT)),
  la_musa_del_bocinazo: portrait(FAIR, PURPLE, "loud", "horn", halo, long(GOLD)),
  el_oraculo_del_kiosco: portrait(TAN, BLUE, "serene", "crystal", halo, beard(WHITE)),
  el_dios_del_vermu: portrait(FAIR, GREEN, "glad", "vermouth", halo, short(GINGER), beard(GINGER)),
  la_reina_de_la_sobremesa: portrait(TAN, RED, "serene", "mate", halo, long(CHESTNUT), crown),
  el_diablo_del_bache: portrait(RED, GOLD, "wicked", "cone", horns),
  el_anima_del_consorcio: portrait(WHITE, WHITE, "loud", "bill", sheet),
  la_bruja_de_ventanilla: portrait("#b5d87c", PURPLE, "stern", "stamp", long(STEEL), glasses, witchHat),
  el_espectro_de_la_resaca: portrait("#bfe0d2", STEEL, "queasy", "aspirin", short(CHESTNUT)),
  el_engendro_del_tetra: portrait("#b98ad6", WINE, "wicked", "carton", horns, short(GREEN)),
  la_sombra_del_after: portrait("#a9aed0", DARK, "wicked", "moon", hood, shades),
};
