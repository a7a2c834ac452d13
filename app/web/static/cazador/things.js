// What the built-in deck's ROMPEPELOTAS show, and what its characters hold.
import { svg } from "../core/page.js";

export const [RED, BLUE, GOLD, GREEN] = ["#e2452f", "#4a86c9", "#f2c14e", "#58a544"];
export const [WHITE, STEEL, DARK, WINE] = ["#fffdf6", "#b6c0cc", "#3a3d52", "#8c2350"];
const [CRUST, WOOD, WATER] = ["#e3ab5e", "#a86b3a", "#8fd3f0"];

const wheels = svg`<g fill=${DARK}><circle cx="17" cy="50" r="7"/><circle cx="47" cy="50" r="7"/></g>`;

/** @param {string} paint @param {string} light */
const car = (paint, light) => svg`
  <path fill=${light} d="M25 11h14v9H25z"/>
  <path fill=${paint} d="M3 49V37l10-3 7-14h24l7 14 10 3v12z"/>
  <path fill=${WATER} d="m19 34 5-10h16l5 10z"/><path d="M32 24v10"/>${wheels}`;

export const THINGS = {
  truck: svg`
    <path fill=${CRUST} d="M2 14h36v34H2z"/><path fill=${RED} d="M38 24h14l10 13v11H38z"/>
    <path fill=${WATER} d="M43 29h7l5 8H43z"/>${wheels}`,
  cleaver: svg`
    <path fill=${WOOD} d="M16 38h10v23H16z"/><path fill=${STEEL} d="M16 4h30c4 12 4 24 0 36H16z"/>
    <circle fill=${WHITE} cx="24" cy="12" r="3"/>`,
  dumbbell: svg`
    <path fill=${STEEL} d="M2 34h60v8H2z"/><path fill=${DARK} d="M8 18h12v40H8zm36 0h12v40H44z"/>`,
  broom: svg`
    <path fill=${WOOD} d="M29 0h7v36h-7z"/><path fill=${GOLD} d="M23 34h19l9 28H14z"/>
    <path d="M21 42h23M26 50l-2 12m9-12v12m6-12 2 12"/>`,
  taxi: car(GOLD, WHITE),
  flute: svg`
    <path fill="#fbe391" d="M20 4h24c2 22-2 32-12 34C22 36 18 26 20 4z"/>
    <path fill=${WHITE} d="M30 38h4v17l11 6H19l11-6z"/><path class="dots" d="M28 16h0m8 6h0m-5 6h0"/>`,
  slipper: svg`
    <path fill="#e86aa6" d="M32 2c20 0 17 22 13 34-2 8 4 26-13 26S21 44 19 36C15 24 12 2 32 2z"/>
    <path fill=${WHITE} d="m17 30 15-17 15 17-3 6-12-12-12 12z"/>`,
  shutter: svg`
    <path fill=${STEEL} d="M10 12h44v48H10z"/><path fill=${DARK} d="M6 5h52v10H6z"/>
    <path d="M10 24h44M10 33h44M10 42h44M10 51h44"/>`,
  megaphone: svg`
    <path fill=${DARK} d="M14 38h10l3 20h-9z"/><path fill=${WHITE} d="m5 26 45-18v48L5 40z"/>
    <ellipse fill=${RED} cx="51" cy="32" rx="8" ry="24"/>`,
  drum: svg`
    <path fill=${BLUE} d="M6 24v26c6 13 46 13 52 0V24z"/><path d="m7 30 11 26 14-22 14 22 11-26"/>
    <ellipse fill=${WHITE} cx="32" cy="24" rx="26" ry="10"/><path d="M34 22 54 4"/>`,
  mug: svg`
    <path fill=${WHITE} d="M44 24h14v26H44v-6h8V30h-8z"/><path fill=${GOLD} d="M12 18h33v42H12z"/>
    <path fill=${WHITE} d="M12 24C2 20 8 8 17 10c3-8 15-8 19-2 12-3 17 12 8 16-8-4-10 4-16 0s-10 2-16 0z"/>
    <path d="M22 33v19m13-19v19"/>`,
  demijohn: svg`
    <path fill=${WINE} d="M27 2h10v14c12 3 18 10 18 22H9c0-12 6-19 18-22z"/>
    <path fill=${CRUST} d="M8 34h48l-4 27H12z"/><path d="M10 47h44M22 34l1 27m19-27-1 27"/>`,
  ball: svg`
    <circle fill=${WHITE} cx="32" cy="34" r="26"/><path fill=${DARK} d="m32 22 11 8-4 13H25l-4-13z"/>
    <path d="M32 22V8m11 22 14-4M39 43l8 12M25 43l-8 12m4-25L7 26"/>`,
  rollingPin: svg`
    <g transform="rotate(-50 32 32)"><rect fill=${WOOD} x="-4" y="28" width="72" height="8" rx="4"/>
    <rect fill=${CRUST} x="9" y="22" width="46" height="20" rx="4"/></g>`,
  horn: svg`
    <path fill=${GOLD} d="M18 30c18 0 30-4 42-20v48C48 42 36 38 18 38z"/>
    <circle fill=${RED} cx="13" cy="34" r="12"/>`,
  crystal: svg`
    <path fill=${WOOD} d="m18 46-6 15h40l-6-15z"/><circle fill="#c3a3de" cx="32" cy="28" r="23"/>
    <path fill=${WHITE} d="m30 14 4 10 10 4-10 4-4 10-4-10-10-4 10-4z"/>`,
  vermouth: svg`
    <path fill="#c9502a" d="M6 12h52L32 40z"/><path fill=${WHITE} d="M30 39h4v16l11 6H19l11-6z"/>
    <path d="M32 26 46 2"/><circle fill=${GREEN} cx="35" cy="21" r="5"/>`,
  mate: svg`
    <path fill=${STEEL} d="m34 24 12-22 9 2-1 4-5-1-9 18z"/>
    <path fill=${WOOD} d="M16 24C0 44 14 61 31 61s31-17 15-37z"/>
    <ellipse fill=${GREEN} cx="31" cy="24" rx="15" ry="5"/>`,
  cone: svg`
    <path fill="#ee7b3c" d="M27 4h10l13 50h9v7H5v-7h9z"/><path fill=${WHITE} d="M22 24h20l4 14H18z"/>`,
  bill: svg`
    <path fill=${WHITE} d="M12 4h40v56l-8-5-6 5-6-5-6 5-6-5-8 5z"/><path d="M20 15h24M20 24h24M20 33h12"/>
    <path stroke=${RED} d="M30 45h15"/>`,
  stamp: svg`
    <path fill=${WOOD} d="M27 40V26C12 18 20 3 32 3s20 15 5 23v14z"/>
    <path fill=${CRUST} d="M9 40h46v12H9z"/><path fill=${RED} d="M12 52h40v8H12z"/>`,
  aspirin: svg`
    <path fill=${WATER} d="M12 10h40l-6 51H18z"/><circle fill=${WHITE} cx="32" cy="45" r="9"/>
    <path d="m26 49 12-8"/><path class="dots" d="M26 28h0m12-4h0m-7-6h0"/>`,
  carton: svg`
    <path fill=${WHITE} d="m14 16 6-12h24l6 12v45H14z"/><path fill=${WINE} d="M14 26h36v26H14z"/>
    <path d="M14 16h36"/><circle fill=${GOLD} cx="32" cy="39" r="6"/>`,
  moon: svg`<path fill=${GOLD} d="M36 4a28 28 0 1 0 24 36C38 48 22 24 36 4z"/>`,

  choripan: svg`
    <path fill=${CRUST} d="M6 36h52c2 20-54 20-52 0z"/>
    <rect fill="#b5402a" x="2" y="28" width="60" height="13" rx="6.5"/>
    <path fill=${CRUST} d="M7 29c-2-22 52-22 50 0z"/><path d="m21 18 3 5m7-7 3 6m7-4 3 5"/>
    <path stroke="#9fd143" d="m10 35 7-2 7 3 8-3 8 3 7-3 7 2"/>`,
  bucket: svg`
    <path fill=${WATER} d="M18 28C8 20 8 12 14 12s6 6 10 6c0-18 14-18 14-2 6-10 20-8 16 0-2 4-6 6-8 12z"/>
    <path fill=${STEEL} d="M12 28h40l-6 32H18z"/><path d="M12 30c0 22 40 22 40 0"/>`,
  candle: svg`
    <path fill=${GOLD} d="M32 3c10 12 8 19 0 19s-10-7 0-19z"/><path fill=${WHITE} d="M24 26h16v28H24z"/>
    <path d="M32 19v7m-3 0v9"/><path fill=${BLUE} d="M8 52h48c-4 12-44 12-48 0z"/>`,
  broth: svg`
    <path d="M21 22c-6-7 5-9 0-16m11 16c-6-7 5-9 0-18m11 18c-6-7 5-9 0-16"/>
    <path fill=${RED} d="M5 33c0 14 7 21 16 24v3h22v-3c9-3 16-10 16-24z"/>
    <ellipse fill=${GOLD} cx="32" cy="33" rx="27" ry="6"/>`,
  tile: svg`
    <path fill=${WATER} d="M4 54c0-8 12-8 20-8l22-14 2-14 6 11 8-3-5 12c8 16-6 22-27 22-14 0-26-1-26-6z"/>
    <g transform="rotate(-20 28 30)"><path fill="#d9c9a8" d="M9 12h36v36H9z"/>
    <path d="M21 12v36m12-36v36M9 24h36M9 36h36"/></g>`,
  ribbon: svg`
    <g fill=${RED}><path d="M30 28 12 54l9-1 4 8 7-27 7 27 4-8 9 1-18-26z"/>
    <path d="M32 25C4-8-8 50 32 27 72 50 60-8 32 25z"/><circle cx="32" cy="26" r="6"/></g>`,
  patrolCar: svg`${car(BLUE, RED)}<path stroke=${RED} d="M32 2v4M18 6l3 4m25-4-3 4"/>`,
};
