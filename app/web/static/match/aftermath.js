// How a match ended, and what can be done with it.
import { watchRating } from "../competition/rating.js";
import { button, link } from "../core/controls.js";
import { trophy } from "../core/drawings.js";
import { nameAt } from "../core/names.js";
import { html, nothing } from "../core/page.js";
import { t } from "../words/index.js";
import { Audit } from "./audit.js";
import { drawDownload } from "./evidence.js";
import { headline } from "./headline.js";
import { Rematch } from "./rematch.js";

export class Aftermath {
  /** @type {Rematch | null} */
  #rematch = null;
  /** @type {Audit | null} */
  #audit = null;
  /** @type {() => Drawing} */
  #drawRating = () => nothing;

  /** @param {Sitting} sitting @param {import("./replay.js").Replay} replay */
  constructor(sitting, replay) {
    this.sitting = sitting;
    this.replay = replay;
  }

  get rematchId() {
    return this.#rematch?.known?.id;
  }

  /** Once the match is over. */
  begin() {
    const { view, player, mySeats } = this.sitting;
    this.#audit = new Audit(view.id, view.hash);
    if (!player || !mySeats.length || !view.table) return;
    if (!view.tournament_id) this.#rematch = new Rematch(view, player);
    if (view.rated && !view.voided && view.status === "finished") this.#drawRating = watchRating(view, player);
  }

  draw() {
    const { view } = this.sitting;
    const winners = view.result?.winners ?? [];
    const cheers = !view.voided && winners.length && (view.you === null || winners.includes(view.you));
    const download = drawDownload(view.id, this.sitting.player);
    return html`<div class="aftermath">
      <p class="lead">${cheers ? trophy : nothing} ${headline(view, view.you)}</p>
      <p>${why(this.sitting)} ${this.#drawRating()}</p>
      <div role="status">${this.#rematch?.drawState()}</div>
      <div class="row">
        ${view.tournament_id ? toTheStandings(view.tournament_id) : this.#rematch?.drawButton()}
        ${button(t.replay, () => this.replay.begin())}
        ${this.#audit?.draw()} ${download.button}
      </div>
      ${download.sheet}
    </div>`;
  }
}

/** @param {string} id */
export const toTheStandings = (id, kind = "button primary") => link(t.tournaments.standings, `/tournament/${id}`, kind);

/** A game's own reasons are told by its story. @param {Sitting} sitting */
function why(sitting) {
  const { view } = sitting;
  if (view.voided) return t.reasons.voided;
  const ownWayOut = view.you === null ? null : sitting.wayOutOf(view.you);
  if (ownWayOut) return t.youLeft[ownWayOut];
  const left = view.seats.flatMap(({ seat }) => {
    const wayOut = sitting.wayOutOf(seat);
    return wayOut ? t.left[wayOut](nameAt(view, seat)) : [];
  });
  const reason = view.result?.reason ?? "";
  return left.length === 1 && ["last_standing", "resignation"].includes(reason) ? left[0] : (t.reasons[reason] ?? "");
}
