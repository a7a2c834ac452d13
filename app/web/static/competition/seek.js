// Waits for a stranger, and sits down with whoever the server finds.
import { choice, form, heading, link } from "../core/controls.js";
import { goInstead, html, nothing, redraw, thisVisit } from "../core/page.js";
import { every, insist, shrug } from "../core/persistence.js";
import { serverNow } from "../core/server-time.js";
import { as } from "../core/server.js";
import { gameCalled } from "../games.js";
import { SLOWEST_CLOCK, USUAL_CLOCK, clockField } from "../match/clock.js";
import { enter } from "../match/entering.js";
import { invitations, myMatches, onNews } from "../me/news.js";
import { asPlayer } from "../me/players.js";
import { drawLid } from "../screens/home.js";
import { t } from "../words/index.js";

/** @import {Invitation} from "../me/news.js" */

const CLOCKS = /** @type {const} */ ([30, USUAL_CLOCK, SLOWEST_CLOCK]);
const BOTS_AFTER_SECONDS = 20;
// The server's time is known to within this.
const DOUBT_MS = 3_000;
const FAREWELL_MS = 30_000;

/** @type {FetchScreen} */
export async function openSeek(gameId = "") {
  const game = gameCalled(gameId);
  const visit = thisVisit();
  const since = serverNow() - DOUBT_MS;
  const terms = {
    game: game.id,
    seats: game.min_seats,
    turn_seconds: /** @type {(typeof CLOCKS)[number]} */ (USUAL_CLOCK),
    bots_after: BOTS_AFTER_SECONDS,
  };
  /** The views that joining gave, by match. @type {Map<string, View | null>} */
  const joined = new Map();
  const considered = new Set();
  let botsAt = 0;
  let stop = () => {};

  async function seek() {
    await asPlayer(async (player) => {
      const { id } = await as(player).request("POST", "/v1/seeks", { body: terms });
      const outlasting = () => as(player, { signal: AbortSignal.timeout(FAREWELL_MS) });
      stop = () => outlasting().request("DELETE", "/v1/seeks/{id}", { id }).catch(shrug);
    });
    botsAt = performance.now() + BOTS_AFTER_SECONDS * 1000;
  }

  /** @param {Summary} match */
  const isSought = (match) =>
    match.game === game.id &&
    match.turn_seconds === terms.turn_seconds &&
    match.host === null &&
    Date.parse(match.created_at) >= since;

  /** While the seek still waits, an invitation on the same terms is somebody's challenge. @param {Invitation} invitation */
  async function joinIfPaired({ match, player }) {
    const { items } = await as(player).request("GET", "/v1/seeks");
    if (items.some((waiting) => waiting.game === game.id)) joined.delete(match.id);
    else joined.set(match.id, (await as(player).accept(match.id)).opening);
  }

  function answer() {
    for (const [id, invitation] of invitations) {
      if (!isSought(invitation.match) || considered.has(id)) continue;
      considered.add(id);
      joined.set(id, null);
      insist(() => joinIfPaired(invitation)).then(answer, shrug);
    }
    // If the other fails to come, the server seeks again.
    for (const [id, view] of joined) {
      if (!view || !(view.table || myMatches.get(id)?.started_at)) continue;
      stop = () => {};
      enter(view, goInstead);
    }
  }

  /** @param {FormData} fields */
  function changeTerms(fields) {
    const seconds = CLOCKS.find((each) => each === Number(fields.get("clock")));
    terms.turn_seconds = seconds ?? USUAL_CLOCK;
    terms.seats = Number(fields.get("seats") ?? game.min_seats);
    return seek();
  }

  await seek();
  visit.addEventListener("abort", () => stop());
  onNews(answer);
  answer();
  every(1_000, redraw);

  function draw() {
    const left = Math.ceil((botsAt - performance.now()) / 1000);
    /** @type {[number, string][]} */
    const sizes = game.seat_counts.map((count) => [count, t.players([count])]);
    /** @param {{target: HTMLSelectElement}} event */
    const submit = ({ target }) => target.form?.requestSubmit();
    return form(
      "paper narrow seeking",
      changeTerms,
      html`${drawLid(game)} ${heading(t.seek.looking)}
        <p>${left > 0 ? t.seek.botsIn(left) : t.seek.seating}</p>
        <progress aria-label=${t.seek.looking} max=${BOTS_AFTER_SECONDS} .value=${BOTS_AFTER_SECONDS - left}></progress>
        <div class="fields" @change=${submit}>
          ${clockField([...CLOCKS], USUAL_CLOCK)}
          ${sizes.length > 1 ? choice(t.tableSize, "seats", sizes) : nothing}
        </div>
        <p class="hint">${t.seek.rated}</p>
        ${link(t.cancel, "/")}`,
    );
  }

  return { title: () => `${t.seek.looking} · ${game.name}`, hushes: (id) => joined.has(id), draw };
}
