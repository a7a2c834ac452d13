// One tournament: entering it, running it and following it.
import { confirmed } from "../core/confirming.js";
import { button, choice, form, heading, shareable, submitButton } from "../core/controls.js";
import { duration } from "../core/countdown.js";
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
import { t } from "../words/index.js";
import { Ledger, inWords, namesIn } from "./ledger.js";
import { isOn, myStanding, noteSeen } from "./my-tournaments.js";
import { drawPodium, drawPoints, drawStandings } from "./standings.js";

// The player's stream tells nothing of other people's entries and matches.
const LOOK_AGAIN_MS = 4_000;
const ONE = "/v1/tournaments/{id}";
const QUIET = { kind: "button quiet" };

/** @type {FetchScreen} */
export async function openTournament(id = "") {
  const matches = new Pages((cursor) => as(null).request("GET", `${ONE}/matches`, { id, cursor }));
  const ledger = new Ledger(id);
  let tournament = await read();
  // A void or a ban changes the standings even after the end.
  const look = every(LOOK_AGAIN_MS, async () => (tournament = await read()));
  onNews((news) => news.some(({ tournament_id, status }) => tournament_id === id && status !== "playing") && look());

  async function read() {
    const [found] = await Promise.all([as(null).request("GET", ONE, { id }), matches.read(), ledger.read()]);
    noteSeen(found);
    return found;
  }

  /** @param {(me: ReturnType<typeof as>) => Promise<unknown>} action @param {string} [name] */
  async function act(action, name) {
    await asPlayer((player) => action(as(player)), name);
    tournament = await read();
  }

  const mayReturn = () => ledger.terms?.tournament_version !== 1 && (!tournament.round || tournament.round !== tournament.rounds);

  /** Where I stand, and what I can do about it. */
  function drawMyPart() {
    const [words, standing] = [t.tournaments, myStanding(tournament)];
    const account = ledger.accountOf(standing?.player_id);
    const terms = html`<p class="hint">${words.howYouPlay(duration(tournament.lobby_seconds), mayReturn())}</p>`;
    /** @param {FormData} [fields] */
    const enter = (fields) => act((me) => me.enter(id), fields && nameIn(fields));
    if (!standing) {
      return tournament.status === "open" ? form("stack", enter, html`${nameField()} ${submitButton(words.enter)} ${terms}`) : nothing;
    }
    if (standing.withdrawn) {
      const isBarred = standing.disqualified || account?.out === "removed" || !mayReturn();
      return html`<p role="status">${words.youAreOut[account?.out || "withdrew"]}</p>
        ${isBarred ? nothing : button(words.comeBack, () => enter(), { kind: "button primary" })}`;
    }
    const settled = account?.lines.find(({ round }) => round === tournament.round);
    const now = tournament.status === "open" ? words.youAreIn : settled && (settled.kind === "bye" ? words.youHaveABye : words.othersPlay);
    return html`${now ? html`<p role="status">${now}</p>` : nothing} ${terms}`;
  }

  function drawWithdrawal() {
    const [words, { status, format }] = [t.tournaments, tournament];
    if (myStanding(tournament)?.withdrawn !== false) return nothing;
    const later = mayReturn() ? words.wayBack[format] : words.noWayBack;
    const cost = html`<p>${status === "open" ? words.mayEnterAgain : `${words.withdrawingCosts} ${later}`}</p>`;
    const withdraw = () => act((me) => me.request("DELETE", `${ONE}/entries/me`, { id }));
    return confirmed(words.withdraw, cost, withdraw, { ...QUIET, yes: words.yesWithdraw, no: t.goBack });
  }

  function drawOrganising() {
    const [words, { status, standings, seats, creator_id }] = [t.tournaments, tournament];
    if (creator_id !== currentPlayer()?.id) return html`<div class="row">${drawWithdrawal()}</div>`;
    // These two are refused if they were done by a try whose answer was lost.
    const start = () => act((me) => me.request("POST", `${ONE}/start`, { id }).catch(nullIf("tournament_started")));
    const cancel = () => act((me) => me.request("POST", `${ONE}/cancel`, { id }).catch(nullIf("tournament_over")));
    /** @param {FormData} fields */
    const remove = (fields) =>
      act((me) => me.request("DELETE", `${ONE}/entries/{player_id}`, { id, player_id: String(fields.get("entrant")) }));
    /** @type {[string, string][]} */
    const others = standings
      .filter(({ player_id }) => player_id !== creator_id && ledger.accountOf(player_id)?.out !== "removed")
      .sort((a, b) => a.name.localeCompare(b.name))
      .map(({ player_id, name }) => [player_id, plainName(name)]);
    const removal = html`${choice(t.ratings.player, "entrant", others)}<p>${words.removalCosts[status === "open" ? "open" : "playing"]}</p>`;
    const tooFew = standings.length < seats;
    return html`${status === "open" ? button(words.start, start, { kind: "button primary", off: tooFew }) : nothing}
      ${status === "open" && tooFew ? html`<p class="hint">${words.needsMore(seats)}</p>` : nothing}
      <div class="row">
        ${drawWithdrawal()}
        ${others.length ? confirmed(words.remove, removal, remove, { ...QUIET, yes: t.justRemove, no: t.goBack }) : nothing}
        ${confirmed(words.cancel, html`<p>${words.sureToCancel}</p>`, cancel, { ...QUIET, yes: words.yesCancel, no: t.goBack })}
      </div>`;
  }

  /** @param {number} round @param {Map<string, string>} names */
  function drawRound(round, names) {
    const unplayed = [...names].flatMap(([player, name]) => {
      const line = ledger.unplayed(player, round);
      return line ? html`<p class="hint"><bdi>${name}</bdi> · ${inWords(line, names)}</p>` : [];
    });
    return [drawMatches(t.tournaments.round(round), matches.items.filter((match) => match.round === round), names), ...unplayed];
  }

  function draw() {
    const { name, game, format, status, round, rounds, standings, turn_seconds } = tournament;
    const words = t.tournaments;
    const listed = [...new Set(matches.items.map((match) => match.round))].sort((a, b) => b - a);
    const terms = [gameName(game), words.formats[format], clockSetting(turn_seconds)];
    const names = namesIn(tournament);
    return html`<section class="paper narrow tournament">
      ${heading(plainName(name))}
      <p>
        <b role="status">${status === "playing" ? words.round(round, rounds ?? 0) : words.statuses[status]}</b>
        · ${terms.join(" · ")}
      </p>
      ${status === "finished" ? drawPodium(tournament) : nothing} ${isOn(tournament) ? drawMyPart() : nothing}
      ${standings.length ? drawStandings(tournament) : html`<p>${words.nobodyYet}</p>`}
      ${status === "open" ? shareable(words.link, addressOf(`/tournament/${id}`)) : nothing}
      ${round ? drawPoints(tournament, ledger) : nothing} ${isOn(tournament) ? drawOrganising() : nothing}
      ${listed.map((each) => drawRound(each, names))}
      ${matches.drawMore()}
    </section>`;
  }

  return { title: () => plainName(tournament.name), hushes: (subject) => subject === tournament.id, draw };
}
