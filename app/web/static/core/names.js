// What the page calls people. Names that look alike are told apart, as in the server's sentences.
import { t } from "../words/index.js";
import { html, nothing } from "./page.js";

const TURNS_TEXT_ROUND = /[\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;
const UNSEEN = /[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Mn}\p{Z}\u2800]/gu;
const LIKE_LATIN = /[\p{Script=Cyrillic}\p{Script=Greek}]/u;
const SEAT_NUMBER = /(?<=\((?:seat|asiento) )\d+(?=\)(?! \((?:seat|asiento) ))|(?<=(?:Seat|Asiento) )\d+(?= \()/g;
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Syriac}\p{Script=Thaana}]/u;

/** @param {string} name */
const looksOf = (name) => [
  ...name.normalize("NFKC").replace(UNSEEN, "").toLowerCase().replace(/[i1|]/g, "l").replace(/0/g, "o"),
];

/** A Greek or Cyrillic letter may pass for any Latin one. @param {string[]} one @param {string[]} other */
const areAlike = (one, other) =>
  one.length === other.length &&
  one.every((letter, at) => {
    const facing = other[at] ?? "";
    return letter === facing || LIKE_LATIN.test(letter) !== LIKE_LATIN.test(facing);
  });

/** @param {string} name */
export const plainName = (name) => name.replace(TURNS_TEXT_ROUND, "");

/** What somebody wrote. @param {string} text */
export const drawSaid = (text) => html`<span class="said" dir="auto">${plainName(text)}</span>`;

/** @param {string | null} [id] */
export const isErased = (id) => Boolean(id?.startsWith("00000000-"));

/** @param {{name: string, player_id?: string | null}} person */
export const nameFor = ({ name, player_id }) => (isErased(player_id) ? t.erasedName : plainName(name));

/** Which of these names could be taken for another of them, or for none. @param {string[]} names */
export function unclear(names) {
  const all = names.map(looksOf);
  return all.map((one) => !one.length || all.some((other) => other !== one && areAlike(one, other)));
}

/** @typedef {{seats: {name: string, player_id?: string | null}[]}} Seated */

/**
 * On one device, someone who typed no name was given a number, in the language of that moment.
 * @param {Seated} match @param {string} text
 */
function withNumbersTranslated({ seats }, text) {
  const isLocal = seats.every(({ player_id }) => player_id && player_id === seats[0]?.player_id);
  return isLocal ? text.replace(/\b(?:Player|Jugador) (\d+)/g, (_, number) => t.playerNumber(number)) : text;
}

/** A sentence of the server's, which counts seats from 0, as the page names them. @param {Seated} match @param {string} text */
export function asThePageSays(match, text) {
  // A game's words may quote what a player has typed.
  const plain = plainName(text);
  const counted = isNumbered(match) ? plain.replace(SEAT_NUMBER, (seat) => String(Number(seat) + 1)) : plain;
  const hasErased = match.seats.some(({ player_id }) => isErased(player_id));
  return withNumbersTranslated(match, hasErased ? counted.replace(/\bErased\b/g, t.erasedName) : counted);
}

/** @param {Seated} match @param {number} seat */
const shownName = (match, seat) => withNumbersTranslated(match, nameFor(match.seats[seat] ?? { name: "" }));

/** If one seat needs its number all get theirs, so none can pose as a numbered other. @param {Seated} match */
const isNumbered = ({ seats }) =>
  unclear(seats.map(({ name }) => name)).some(Boolean) ||
  seats.some(({ name }) => name.includes("("));

/** A seat's name, for a sentence. @param {Seated} match @param {number} seat */
export function nameAt(match, seat) {
  const plain = shownName(match, seat);
  const name = RIGHT_TO_LEFT.test(plain) ? `\u2068${plain}\u2069` : plain;
  return isNumbered(match) ? `${name} (${t.seat(seat + 1)})` : name;
}

/**
 * A seat's token and name. What tells it apart stays whole when a long name is cut short.
 * @param {Seated & {you?: number | null}} match @param {number} seat @param {boolean} [away]
 */
export function drawWho(match, seat, away = false) {
  const name = shownName(match, seat);
  const marks = [isNumbered(match) && t.seat(seat + 1), seat === match.you && t.you, away && t.away];
  const told = marks.filter(Boolean).join(" · ");
  return html`<span class="who ${away ? "away" : ""}">
    <span class="token seat-${seat % 6}"></span><bdi title=${name}>${name}</bdi>
    ${told ? html`<small>${told}</small>` : nothing}
  </span>`;
}

/**
 * The names of a list of players. Those that look alike get the start of their id.
 * @param {readonly {player_id: string, name: string}[]} people
 */
export function namesApart(people) {
  const needed = unclear(people.map(({ name }) => name));
  return people.map(
    ({ player_id, name }, at) =>
      html`<bdi>${nameFor({ player_id, name })}</bdi>${needed[at] ? html` <small>#${player_id.slice(0, 4)}</small>` : nothing}`,
  );
}
