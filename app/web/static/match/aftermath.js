// How a match ended, and what can be done with it.
import { watchRating } from "../competition/rating.js";
import { button } from "../core/controls.js";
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
    this.#rematch = new Rematch(view, player);
    if (view.rated && view.status === "finished") this.#drawRating = watchRating(view, player);
  }

  draw() {
    const { view } = this.sitting;
    const winners = view.result?.winners ?? [];
    const cheers = winners.length && (view.you === null || winners.includes(view.you));
    const download = drawDownload(view.id, this.sitting.player);
    return html`<div class="aftermath">
      <p class="lead">${cheers ? trophy : nothing} ${headline(view, view.you)}</p>
      <p>${why(view)} ${this.#drawRating()}</p>
      <div role="status">${this.#rematch?.drawState()}</div>
      <div class="row">
        ${this.#rematch?.drawButton()} ${button(t.replay, () => this.replay.begin())}
        ${this.#audit?.draw()} ${download.button}
      </div>
      ${download.sheet}
    </div>`;
  }
}

/** A game's own reasons are told by its story. @param {View} view */
function why(view) {
  const { seats, result, you } = view;
  const ownWayOut = you === null ? null : seats[you]?.left_by;
  if (ownWayOut) return t.youLeft[ownWayOut];
  const left = seats.flatMap(({ seat, left_by }) => (left_by ? t.left[left_by](nameAt(view, seat)) : []));
  return left.length === 1 ? left[0] : (t.reasons[result?.reason ?? ""] ?? "");
}
