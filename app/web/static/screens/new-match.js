import * as api from "../core/api.js";
import { choice, form, heading, submitButton, toggle } from "../core/controls.js";
import { Refusal } from "../core/http.js";
import { goInstead, html, nothing } from "../core/page.js";
import { LONGEST_NAME, asPlayer, knownPlayers, nameField, nameIn } from "../core/players.js";
import { gameCalled } from "../games.js";
import { clockSetting } from "../match/clock.js";
import { t } from "../words/index.js";

const CLOCKS = [0, 30, 60, 300, 86_400];

/** @typedef {"bot" | "online" | "local"} Way */

/** @type {OpenScreen} */
export function openNewMatch(gameId = "", way = "") {
  if (way !== "bot" && way !== "online" && way !== "local") throw new Refusal({ code: "not_found" });
  const game = gameCalled(gameId);
  let people = game.min_seats;

  const drawPeople = () =>
    html`${upTo(people).map(
        (number) =>
          html`<label class="field">
            ${t.playerNumber(number)}
            <input
              name="local"
              maxlength=${LONGEST_NAME}
              autocomplete="off"
              placeholder=${t.playerNumber(number)}
            />
          </label>`,
      )}
      ${game.max_seats > game.min_seats
        ? html`<div class="row">
            ${toggle(t.addPlayer, () => (people += 1), { off: people === game.max_seats })}
            ${toggle(t.dropPlayer, () => (people -= 1), { off: people === game.min_seats })}
          </div>`
        : nothing}`;

  return {
    title: () => `${game.name} · ${t.ways[way]}`,
    draw: () =>
      form(
        "paper narrow",
        (fields) => create(game, way, fields),
        html`<div class="lid ${game.id}" aria-hidden="true">${game.lid()}</div>
          ${heading(`${game.name} · ${t.ways[way]}`)}
          ${way === "local" ? drawPeople() : nameField()}
          <div class="fields">
            ${way === "bot" ? drawBots(game) : nothing}
            ${choice(t.clock, "clock", CLOCKS.map(clockOption))}
          </div>
          ${game.optionFields?.()} ${submitButton(way === "online" ? t.createRoom : t.play)}`,
      ),
  };
}

/** @param {number} last */
const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

/** @param {number} seconds @returns {[number, string]} */
const clockOption = (seconds) => [seconds, clockSetting(seconds)];

/** @param {Game} game */
function drawBots({ max_seats }) {
  /** @type {[number, string][]} */
  const counts = upTo(max_seats - 1).map((count) => [count, t.bots(count)]);
  return html`${counts.length > 1 ? choice(t.rivals, "bots", counts) : nothing}
  ${choice(t.level, "level", Object.entries(t.levels))}`;
}

/** @param {Game} game @param {Way} way @param {FormData} fields */
async function create(game, way, fields) {
  const locals = fields
    .getAll("local")
    .map((name, index) => String(name).trim() || t.playerNumber(index + 1));
  /** @type {NewMatch} */
  const settings = {
    game: game.id,
    options: (await game.readOptions?.(fields)) ?? {},
    turn_seconds: Number(fields.get("clock")) || null,
    local_players: way === "local" ? locals : null,
  };
  const name = way === "local" ? (knownPlayers()[0]?.name ?? t.guest) : nameIn(fields);
  const { id } = await asPlayer(name, async (player) => {
    let lobby = await api.createMatch(player, settings);
    if (way === "bot") lobby = await seatBots(lobby, player, fields);
    if (way !== "online") await api.start(lobby, player);
    return lobby;
  });
  goInstead(`/match/${id}`);
}

/** @param {View} lobby @param {Player} player @param {FormData} fields */
async function seatBots(lobby, player, fields) {
  const level = fields.get("level") === "easy" ? "easy" : "hard";
  let view = lobby;
  for (let left = Number(fields.get("bots") ?? 1); left > 0; left -= 1) {
    ({ view } = await api.send(lobby.id, player, { command: { type: "add_bot", level } }));
  }
  return view;
}
