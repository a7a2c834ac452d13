// A tournament's podium, its table, and each entrant's points one by one.
import { choice, link } from "../core/controls.js";
import { trophy } from "../core/drawings.js";
import { namesApart } from "../core/names.js";
import { html, nothing, redraw } from "../core/page.js";
import { currentPlayer } from "../me/players.js";
import { language, t } from "../words/index.js";
import { inWords, namesIn } from "./ledger.js";
import { myStanding } from "./my-tournaments.js";
import { drawRanking } from "./players.js";

/** @import {Ledger, Line} from "./ledger.js" */

const ON_THE_PODIUM = 3;

/** Whose points are explained, if not mine. */
let chosen = "";

/** @param {number} points @param {"auto" | "exceptZero"} [signDisplay] */
const figure = (points, signDisplay) => points.toLocaleString(language, { maximumFractionDigits: 2, signDisplay });

/** @param {Tournament} tournament */
export function drawPodium({ standings }) {
  const best = standings.filter(({ rank, points, disqualified }) => rank <= ON_THE_PODIUM && points && !disqualified);
  const names = namesApart(best);
  return html`<ol class="podium">
    ${best.map(({ rank }, at) => html`<li class="place-${rank}" value=${rank}>${rank === 1 ? trophy : nothing} ${names[at]}</li>`)}
  </ol>`;
}

/** @param {Tournament} tournament */
export function drawStandings({ standings, round, format }) {
  if (!round) return drawRanking(standings, [], (_, at) => [at + 1]);
  const words = t.tournaments;
  const hasTiebreak = standings.some(({ tiebreak }) => tiebreak);
  const table = drawRanking(
    standings,
    [t.ratings.played, words.points, ...(hasTiebreak ? [words.tiebreak] : [])],
    (row) => [row.rank, String(row.played), html`<b>${figure(row.points)}</b>`, ...(hasTiebreak ? [figure(row.tiebreak)] : [])],
    (row) => (row.disqualified ? words.disqualified : row.withdrawn ? words.withdrawn : ""),
  );
  return html`${table} ${hasTiebreak ? html`<p class="hint">${words.aboutTiebreak[format]}</p>` : nothing}`;
}

/** @param {Tournament} tournament @param {Ledger} ledger */
export function drawPoints(tournament, ledger) {
  const names = namesIn(tournament);
  const whose = names.has(chosen) ? chosen : (myStanding(tournament) ?? tournament.standings[0])?.player_id;
  /** @param {{target: HTMLSelectElement}} event */
  function choose({ target }) {
    chosen = target.value === currentPlayer()?.id ? "" : target.value;
    redraw();
  }
  /** @param {Line} line */
  function drawLine(line) {
    const [{ round, points, match }, what] = [line, inWords(line, names)];
    return html`<li>
      <span>${match ? link(what, `/match/${match}`, "") : what} ${round ? html`<small>${t.tournaments.round(round)}</small>` : nothing}</span>
      <b>${figure(points, "exceptZero")}</b>
    </li>`;
  }
  const lines = ledger.accountOf(whose)?.lines ?? [];
  // In the order of names, since a list that is open must not be reordered by a result.
  const options = [...names].sort(([, a], [, b]) => a.localeCompare(b));
  return html`<div @change=${choose}>${choice(t.tournaments.pointsOf, "whose", options, whose)}</div>
    ${lines.length ? html`<ul class="rows points">${lines.map(drawLine)}</ul>` : html`<p class="hint">${t.tournaments.noPointsYet}</p>`}`;
}
