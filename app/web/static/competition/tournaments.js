// The list of tournaments, and making one.
import { choice, form, heading, link, submitButton, tick } from "../core/controls.js";
import { Pages } from "../core/lists.js";
import { plainName } from "../core/names.js";
import { goInstead, html, nothing, redraw } from "../core/page.js";
import { as, nullIf } from "../core/server.js";
import { contests, gameCalled, gameName, withCompany } from "../games.js";
import { CLOCKS, SLOWEST_CLOCK, USUAL_CLOCK, clockField } from "../match/clock.js";
import { clockSettings } from "../match/entering.js";
import { asPlayer, currentPlayer } from "../me/players.js";
import { t } from "../words/index.js";
import { gameField } from "./players.js";

const LONGEST_NAME = 64;
const ROUNDS = [1, 2, 3, 4, 5, 6, 7, 8];
const USUAL_ROUNDS = 3;
// With a quick clock, a round does not wait a day for someone who has gone.
const QUICK_LOBBY_SECONDS = 600;

/** @type {FetchScreen} */
export async function openTournaments() {
  const player = currentPlayer();
  const [listed, mine] = await Promise.all([
    new Pages((cursor) => as(null).request("GET", "/v1/tournaments", { cursor })).read(),
    player && new Pages((cursor) => as(player).request("GET", "/v1/players/me/tournaments", { cursor })).read().catch(nullIf("banned")),
  ]);
  const others = () => listed.items.filter(({ id }) => !mine?.items.some((each) => each.id === id));
  return {
    title: () => t.tournaments.title,
    draw: () =>
      html`<section class="paper narrow">
        ${heading(t.tournaments.title)} ${link(t.tournaments.create, "/new-tournament", "button primary")}
        ${drawList(t.tournaments.mine, mine?.items ?? [])} ${mine?.drawMore()} ${drawList(t.tournaments.public, others())}
        ${mine?.items.length || others().length ? nothing : html`<p>${t.tournaments.none}</p>`}
        ${listed.drawMore()}
      </section>`,
  };
}

/** @param {string} title @param {Pick<Tournament, "id" | "name" | "game" | "format" | "status">[]} tournaments */
const drawList = (title, tournaments) =>
  tournaments.length
    ? html`<h2>${title}</h2>
        <ul class="matches">
          ${tournaments.map(
            ({ id, name, game, format, status }) =>
              html`<li>
                <a href="#/tournament/${id}">
                  <strong><bdi>${plainName(name)}</bdi></strong>
                  <span class="state">${t.tournaments.statuses[status]}</span>
                  <span class="names">${gameName(game)} · ${t.tournaments.formats[format]}</span>
                </a>
              </li>`,
          )}
        </ul>`
    : nothing;

/** @type {OpenScreen} */
export function openNewTournament() {
  const chosen = { game: contests()[0]?.id ?? "", format: "swiss" };

  /** @param {{target: HTMLSelectElement}} event */
  function note({ target }) {
    Object.assign(chosen, { [target.name]: target.value });
    redraw();
  }

  /** @param {FormData} fields */
  async function create(fields) {
    const swiss = chosen.format === "swiss";
    const seconds = Number(fields.get("clock"));
    /** @type {Schema["NewTournament"]} */
    const body = {
      name: String(fields.get("title")),
      game: chosen.game,
      format: swiss ? "swiss" : "round_robin",
      seats: swiss ? Number(fields.get("seats")) : 2,
      rounds: swiss ? Number(fields.get("rounds")) : null,
      turn_seconds: seconds,
      lobby_seconds: seconds < SLOWEST_CLOCK ? QUICK_LOBBY_SECONDS : clockSettings(seconds).lobby_seconds,
      public: fields.has("public"),
    };
    const { id } = await asPlayer((player) => as(player).request("POST", "/v1/tournaments", { body }));
    goInstead(`/tournament/${id}`);
  }

  function drawSwiss() {
    /** @type {[number, string][]} */
    const sizes = withCompany(gameCalled(chosen.game)).map((count) => [count, t.players([count])]);
    /** @type {[number, string][]} */
    const rounds = ROUNDS.map((count) => [count, String(count)]);
    return html`${choice(t.tableSize, "seats", sizes)}
    ${choice(t.tournaments.rounds, "rounds", rounds, USUAL_ROUNDS)}`;
  }

  return {
    title: () => t.tournaments.create,
    draw: () =>
      form(
        "paper narrow",
        create,
        html`${heading(t.tournaments.create)}
          <label class="field">
            ${t.tournaments.name}
            <input name="title" required maxlength=${LONGEST_NAME} autocomplete="off" />
          </label>
          <div class="fields" @change=${note}>
            ${gameField()}
            ${choice(t.tournaments.format, "format", Object.entries(t.tournaments.formats))}
            ${chosen.format === "swiss" ? drawSwiss() : nothing} ${clockField(CLOCKS, USUAL_CLOCK)}
          </div>
          <p class="hint">${t.tournaments.aboutFormats[chosen.format]}</p>
          ${tick(t.listPublicly, "public")} ${submitButton(t.tournaments.create)}`,
      ),
  };
}
