import { choice, form, heading, submitButton, tick, toggle } from "../core/controls.js";
import { goInstead, html, nothing, redraw } from "../core/page.js";
import { Problem, as } from "../core/server.js";
import { gameCalled, withCompany } from "../games.js";
import { CLOCKS, USUAL_CLOCK, clockField, whatATimeoutCosts } from "../match/clock.js";
import { clockSettings, enter } from "../match/entering.js";
import { LONGEST_NAME, asPlayer, nameField, nameIn } from "../me/players.js";
import { t } from "../words/index.js";
import { drawLid } from "./home.js";

/** @typedef {"alone" | "bot" | "online" | "local"} Way */

/** @type {OpenScreen} */
export function openNewMatch(gameId = "", way = "") {
  if (way !== "alone" && way !== "bot" && way !== "online" && way !== "local") throw new Problem({ code: "not_found" });
  const game = gameCalled(gameId);
  const counts = withCompany(game);
  if (way === "alone" ? game.min_seats > 1 : !counts.length) throw new Problem({ code: "not_found" });
  let size = 0;
  // Without a clock, one absent player would hold up an online table for good.
  const usualClock = way === "online" ? USUAL_CLOCK : 0;
  let clock = usualClock;

  const drawPeople = () =>
    html`${upTo(counts[size] ?? 0).map(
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
      ${counts.length > 1
        ? html`<div class="row">
            ${toggle(t.addPlayer, () => (size += 1), { off: size === counts.length - 1 })}
            ${toggle(t.dropPlayer, () => (size -= 1), { off: size === 0 })}
          </div>`
        : nothing}`;

  /** @param {{target: HTMLSelectElement}} event */
  function noteClock({ target }) {
    if (target.name === "clock") clock = Number(target.value);
    redraw();
  }

  const aboutTheClock = () => (clock ? whatATimeoutCosts(game) : usualClock ? t.withoutAClock : "");

  return {
    title: () => `${game.name} · ${t.ways[way]}`,
    draw: () =>
      form(
        "paper narrow",
        (fields) => create(game, way, fields),
        html`${drawLid(game)} ${heading(`${game.name} · ${t.ways[way]}`)}
          ${way === "local" ? drawPeople() : nameField()}
          <div class="fields" @change=${noteClock}>
            ${way === "bot" ? drawBots(game) : nothing} ${clockField([0, ...CLOCKS], usualClock)}
          </div>
          ${aboutTheClock() ? html`<p class="hint">${aboutTheClock()}</p>` : nothing}
          ${way === "online" ? tick(t.listPublicly, "public") : nothing} ${game.optionFields?.()}
          ${submitButton(way === "online" ? t.createRoom : t.play)}`,
      ),
  };
}

/** @param {number} last */
const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

/** @param {Game} game */
function drawBots(game) {
  /** @type {[number, string][]} */
  const counts = withCompany(game).map((seats) => [seats - 1, t.bots(seats - 1)]);
  return html`${counts.length > 1 ? choice(t.rivals, "bots", counts) : nothing}
  ${choice(t.level, "level", Object.entries(t.levels))}`;
}

/** @param {Game} game @param {Way} way @param {FormData} fields */
async function create(game, way, fields) {
  const locals = fields
    .getAll("local")
    .map((name, index) => String(name).trim() || t.playerNumber(index + 1));
  const bots = way === "bot" ? Number(fields.get("bots") ?? (withCompany(game)[0] ?? 1) - 1) : 0;
  const settings = {
    game: game.id,
    ...clockSettings(Number(fields.get("clock")) || null),
    public: fields.has("public"),
    local_players: way === "local" ? locals : null,
    bots: Array(bots).fill(fields.get("level")),
  };
  const view = await asPlayer(async (player) => {
    /** @param {string} [options] */
    const send = async (options) => (await as(player).create({ ...settings, options })).opening;
    const lobby = await (game.withOptions?.(fields, send) ?? send());
    return way === "online" ? lobby : (await as(player).match(lobby.id).start({ view: lobby })).view;
  }, nameIn(fields));
  enter(view, goInstead);
}
