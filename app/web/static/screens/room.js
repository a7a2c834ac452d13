// Where a room's code or link leads: who is there, and a way in.
import * as api from "../core/api.js";
import { form, heading, submitButton } from "../core/controls.js";
import { goInstead, html } from "../core/page.js";
import { asPlayer, nameField, nameIn } from "../core/players.js";
import { keep, recall } from "../core/storage.js";
import { gameCalled } from "../games.js";
import { t } from "../words/index.js";

// How long after its lobby closes a code still belongs to that match.
const CODE_LASTS_MS = 3_600_000;

/** Lets the room's link lead back to the match, also once it has started. @param {View} view */
export function rememberRoom({ id, code }) {
  if (code) keep("room", { id, code, at: Date.now() });
}

export const forgetRoom = () => keep("room", null);

export async function openRoom(code = "") {
  const last = recall("room", { id: "", code: "", at: 0 });
  if (last.code === code.toUpperCase() && Date.now() - last.at < CODE_LASTS_MS) {
    goInstead(`/match/${last.id}`);
    return { title: () => "", draw: () => "" };
  }
  const room = await api.findRoom(code);
  const game = gameCalled(room.game);

  /** @param {FormData} fields */
  async function join(fields) {
    const { id } = await asPlayer(nameIn(fields), (player) => api.join(room.code, player));
    goInstead(`/match/${id}`);
  }

  return {
    title: () => t.room(room.code),
    draw: () =>
      form(
        "paper narrow",
        join,
        html`<div class="lid ${game.id}" aria-hidden="true">${game.lid()}</div>
          ${heading(`${game.name} · ${t.room(room.code)}`)}
          <p>${t.atTheTable(room.names.length, room.max_seats)}</p>
          <ul class="chips">
            ${room.names.map((name) => html`<li><bdi>${name}</bdi></li>`)}
          </ul>
          ${nameField()} ${submitButton(t.join)}`,
      ),
  };
}
