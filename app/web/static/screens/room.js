// Where a room's code or link leads: who is there, and a way in.
import { Mistake } from "../core/actions.js";
import { form, heading, impasse, link, submitButton } from "../core/controls.js";
import { nameAt } from "../core/names.js";
import { go, goInstead, html } from "../core/page.js";
import { every } from "../core/persistence.js";
import { as, nullIf, patiently } from "../core/server.js";
import { gameCalled } from "../games.js";
import { enter, matchOfRoom } from "../match/entering.js";
import { asPlayer, currentPlayer, nameField, nameIn, seatedPlayer } from "../me/players.js";
import { t } from "../words/index.js";
import { drawLid } from "./home.js";

const LOOK_AGAIN_MS = 4_000;

/** Takes a code, or any link of the client's, even in the middle of a message. */
export const codeForm = () =>
  form(
    "join",
    followCode,
    html`<label for="code">${t.haveACode}</label>
      <input
        id="code"
        name="code"
        placeholder="ABCD"
        autocapitalize="characters"
        autocomplete="off"
        spellcheck="false"
      />
      ${submitButton(t.join)}`,
  );

/** @param {FormData} fields */
function followCode(fields) {
  const typed = String(fields.get("code"));
  const [, path] = typed.match(/#(\/(?:room|match|watch|tournament)\/[\w/-]+)/) ?? [];
  const code = typed.replace(/[\s\p{Cf}-]/gu, "").toUpperCase();
  if (!path && !/^[A-Z]{4,8}$/.test(code)) throw new Mistake(t.notACode);
  go(path ?? `/room/${code}`);
}

/** @param {string} code */
export function joinForm(code) {
  /** @param {FormData} fields */
  async function join(fields) {
    const match = await asPlayer((player) => as(player).join(code), nameIn(fields));
    enter(match.opening, goInstead);
  }
  return form("stack", join, html`${nameField()} ${submitButton(t.join)}`);
}

/** @type {FetchScreen} */
export async function openRoom(typed = "") {
  const code = typed.toUpperCase();
  const look = () => as(null).request("GET", "/v1/rooms/{code}", { code }).catch(nullIf("room_not_found"));
  let room = await look();
  const mine = await myMatchIn(code, room !== null);
  if (mine) return goInstead(`/match/${mine.id}`);
  // Looking for a room that is gone counts as guessing codes.
  every(LOOK_AGAIN_MS, async () => (room &&= await look()));

  function draw() {
    if (!room) return impasse(t.room(code), t.refusals.room_not_found ?? "", codeForm());
    const game = gameCalled(room.game);
    const seated = { seats: room.names.map((name) => ({ name })) };
    return html`<section class="paper narrow">
      ${drawLid(game)} ${heading(`${game.name} · ${t.room(code)}`)}
      <p>${t.atTheTable(room.names.length, room.max_seats)}</p>
      <ul class="chips">
        ${room.names.map((_, seat) => html`<li><bdi>${nameAt(seated, seat)}</bdi></li>`)}
      </ul>
      ${room.names.length < room.max_seats
        ? joinForm(code)
        : html`<p role="status">${t.roomIsFull}</p>
            ${link(t.newRoom, `/new/${game.id}/online`, "button primary")}`}
    </section>`;
  }
  return { title: () => t.room(code), draw };
}

/** The match that I sat down in by this code, unless another room has it now. @param {string} code @param {boolean} isOpen */
async function myMatchIn(code, isOpen) {
  const [id, player] = [matchOfRoom(code), currentPlayer()];
  const view = id ? await patiently().match(id).view().catch(nullIf("match_not_found")) : null;
  if (view && seatedPlayer(view) && (!isOpen || view.status === "lobby")) return view;
  if (isOpen || !player) return null;
  // For an hour, the server lets in by its code someone who sat down on another device.
  const closed = ["room_not_found", "match_already_started", "match_over", "banned"];
  return as(player).join(code).catch(nullIf(...closed));
}
