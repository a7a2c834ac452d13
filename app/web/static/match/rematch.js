// A match has one rematch. Whatever has become of it, the button leads to a match to play.
import { button, link } from "../core/controls.js";
import { nameAt } from "../core/names.js";
import { html, nothing, redraw } from "../core/page.js";
import { insist, shrug } from "../core/persistence.js";
import { as, nullIf, patiently } from "../core/server.js";
import { Notebook } from "../core/storage.js";
import { onNews } from "../me/news.js";
import { seatsOf } from "../me/players.js";
import { t } from "../words/index.js";
import { createLike, enter } from "./entering.js";
import { keepPartnerFor } from "./partners.js";

const LOOK = { kind: "button primary", focus: true };

/** The match that each rematch follows, which its own view does not say. @type {Notebook<string>} */
export const matchBefore = new Notebook("rematches", 20);

/** Gives `null` if there is no longer one to sit down in. @param {View} view @param {Player} player */
export async function joinRematch(view, player) {
  const refusals = ["match_already_started", "match_over", "room_full", "barred"];
  const next = await as(player).match(view.id).rematch().catch(nullIf(...refusals));
  if (!next) return null;
  matchBefore.set(next.id, view.id);
  keepPartnerFor(next.id, view, player);
  return next.opening.status === "lobby" ? next.opening : null;
}

export class Rematch {
  /** @type {Summary | null} */
  known = null;
  #looking = Promise.resolve();

  /** @param {View} view the last of the match @param {Player} player */
  constructor(view, player) {
    this.view = view;
    this.player = player;
    const ids = view.seats.flatMap(({ player_id }) => player_id ?? []);
    this.rivals = [...new Set(ids)].filter((id) => id !== player.id);
    this.#look();
    onNews(() => this.#look());
  }

  #look() {
    this.#looking = this.#looking
      .then(async () => {
        const ask = () => patiently(this.player).request("GET", "/v1/matches/{id}/rematch", { id: this.view.id });
        this.known = await insist(ask).catch(nullIf("match_not_found"));
        redraw();
      })
      .catch(shrug);
  }

  /** What there is to say of it. */
  drawState() {
    const { known } = this;
    const seated = known && seatsOf(known, this.player).length > 0;
    if (known?.status === "lobby" && known.host !== null && known.invited.includes(this.player.id)) {
      return html`<p class="offer">${t.wantsARematch(nameAt(known, known.host))}</p>`;
    }
    if (!known?.started_at || (seated && known.status === "playing")) return nothing;
    const sentence = known.status === "playing" ? t.rematchStarted : t.rematchPlayed;
    return html`<p class="offer">${sentence} ${link(t.seeIt, `/match/${known.id}`, "")}</p>`;
  }

  drawButton() {
    const { known } = this;
    if (known?.status === "playing" && seatsOf(known, this.player).length) {
      return link(t.toTheRematch, `/match/${known.id}`, "button primary");
    }
    if (known?.started_at) return button(t.playAgain, () => this.#another(), LOOK);
    return button(t.rematch, () => this.#join(), LOOK);
  }

  async #join() {
    const next = await joinRematch(this.view, this.player);
    if (next) return this.#enter(next);
    this.#look();
    await this.#looking;
    if (!this.known?.started_at) await this.#another();
  }

  /** The same table once more, as an invitation if there is anyone to invite. */
  async #another() {
    const { view, player, rivals } = this;
    const mine = seatsOf(view, player).map((seat) => view.seats[seat]?.name ?? "");
    const bots = /** @type {NewMatch["bots"]} */ (view.seats.flatMap(({ bot }) => bot ?? []));
    const invited = { invite: rivals.length ? rivals : null, bots };
    const local_players = mine.length > 1 ? mine : null;
    const next = await createLike(view, player, { ...invited, local_players }).catch(
      nullIf("cannot_invite", "player_not_found"),
    );
    await this.#enter(next ?? (await createLike(view, player, { bots })));
  }

  /** @param {View} lobby */
  async #enter(lobby) {
    enter(this.rivals.length ? lobby : (await as(this.player).match(lobby.id).start({ view: lobby })).view);
  }
}
