// One tournament: entering it, running it and following it.
import {
  button,
  confirmation,
  form,
  heading,
  openSheet,
  shareable,
  submitButton,
  toggle,
} from "../core/controls.js";
import { Pages } from "../core/lists.js";
import { plainName } from "../core/names.js";
import { addressOf, html, nothing } from "../core/page.js";
import { every } from "../core/persistence.js";
import { as, nullIf } from "../core/server.js";
import { gameName } from "../games.js";
import { clockSetting } from "../match/clock.js";
import { onNews } from "../me/news.js";
import { asPlayer, currentPlayer, nameField, nameIn } from "../me/players.js";
import { drawMatches } from "../screens/match-list.js";
import { language, t } from "../words/index.js";
import { drawRanking } from "./players.js";
import { myTournaments } from "./tournaments.js";

// The player's stream tells nothing of other people's entries and matches.
const LOOK_AGAIN_MS = 4_000;

/** @type {FetchScreen} */
export async function openTournament(id = "") {
  const matches = new Pages((cursor) => as(null).request("GET", "/v1/tournaments/{id}/matches", { id, cursor }));
  const read = async () =>
    (await Promise.all([as(null).request("GET", "/v1/tournaments/{id}", { id }), matches.read()]))[0];
  let tournament = await read();
  const isOn = () => tournament.status === "open" || tournament.status === "playing";
  const look = every(LOOK_AGAIN_MS, async () => isOn() && (tournament = await read()));
  onNews((news) => news.some(bearsOnIt) && look());

  /** An invitation may open a round, and a match of mine may start or end. @param {Summary | View} match */
  function bearsOnIt({ id, game, status, host }) {
    const listed = matches.items.find((each) => each.id === id);
    return listed ? listed.status !== status : game === tournament.game && status === "lobby" && host === null;
  }

  /** @param {(player: Player) => Promise<unknown>} action @param {string} [name] */
  async function act(action, name) {
    await asPlayer(action, name);
    myTournaments.set(id, true);
    tournament = await read();
  }

  /** @param {string} name @param {string} title @param {string} question @param {(player: Player) => Promise<unknown>} action */
  const asking = (name, title, question, action) =>
    html`${toggle(title, () => openSheet(name), { kind: "button quiet" })}
    ${confirmation(name, { title, question, yes: title, no: t.goBack }, () => act(action))}`;

  function drawControls() {
    const me = currentPlayer()?.id;
    const words = t.tournaments;
    const entered = tournament.standings.some((row) => row.player_id === me && !row.withdrawn);
    const organising = tournament.creator_id === me;
    const open = tournament.status === "open";
    /** @param {FormData} fields */
    const enter = (fields) => act((player) => as(player).enter(id), nameIn(fields));
    // These two are refused if they were done by a try whose answer was lost.
    const start = () =>
      act((player) => as(player).request("POST", "/v1/tournaments/{id}/start", { id }).catch(nullIf("tournament_started")));
    /** @param {Player} player */
    const cancel = (player) =>
      as(player).request("POST", "/v1/tournaments/{id}/cancel", { id }).catch(nullIf("tournament_over"));
    const tooFew = tournament.standings.length < tournament.seats;
    return html`${open ? shareable(words.link, addressOf(`/tournament/${id}`)) : nothing}
    ${open && !entered ? form("stack", enter, html`${nameField()} ${submitButton(words.enter)}`) : nothing}
    ${entered ? html`<p class="hint">${words.youAreIn}</p>` : nothing}
    ${open && organising ? button(words.start, start, { kind: "button primary", off: tooFew }) : nothing}
    <div class="row">
      ${entered
        ? asking("withdraw", words.withdraw, words.sureToWithdraw, (player) =>
            as(player).request("DELETE", "/v1/tournaments/{id}/entries/me", { id }),
          )
        : nothing}
      ${organising ? asking("cancel", words.cancel, words.sureToCancel, cancel) : nothing}
    </div>`;
  }

  function drawStandings() {
    const { standings, round } = tournament;
    if (!round) return drawRanking(standings, [], (_, at) => [at + 1]);
    return drawRanking(standings, [t.ratings.played, t.tournaments.points], ({ rank, played, points }) => [
      rank,
      String(played),
      html`<b>${points.toLocaleString(language, { maximumFractionDigits: 2 })}</b>`,
    ]);
  }

  function draw() {
    const { name, game, format, status, round, standings, turn_seconds } = tournament;
    const words = t.tournaments;
    const rounds = [...new Set(matches.items.map((match) => match.round))].sort((a, b) => b - a);
    const terms = [gameName(game), words.formats[format], clockSetting(turn_seconds)];
    return html`<section class="paper narrow tournament">
      ${heading(plainName(name))}
      <p>
        <b role="status">${status === "playing" ? words.round(round) : words.statuses[status]}</b>
        · ${terms.join(" · ")}
      </p>
      ${standings.length ? drawStandings() : html`<p>${words.nobodyYet}</p>`}
      ${isOn() ? drawControls() : nothing}
      ${rounds.map((each) =>
        drawMatches(
          words.round(each),
          matches.items.filter((match) => match.round === each),
          new Map(standings.map((row) => [row.player_id, plainName(row.name)])),
        ),
      )}
      ${matches.drawMore()}
    </section>`;
  }

  return { title: () => plainName(tournament.name), draw };
}
