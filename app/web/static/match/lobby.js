// A match before its deal: a room, or an invitation.
import {
  button,
  closeSheet,
  heading,
  impasse,
  link,
  openSheet,
  shareable,
  sheet,
  toggle,
} from "../core/controls.js";
import { drawWho, nameAt, namesApart } from "../core/names.js";
import { addressOf, go, html, nothing } from "../core/page.js";
import { as } from "../core/server.js";
import { drawAnswers } from "../me/invitations.js";
import { invitations } from "../me/news.js";
import { asPlayer } from "../me/players.js";
import { codeForm, joinForm } from "../screens/room.js";
import { t } from "../words/index.js";
import { clockSetting, whatATimeoutCosts } from "./clock.js";
import { createLike, enter } from "./entering.js";
import { isOver } from "./headline.js";
import { findInvitees } from "./invitees.js";

const THIS_COMPUTER = /^(localhost|127\.|\[::1\]|0\.0\.0\.0)/;

export class Lobby {
  /** The player whom the host is asked about removing. @type {string | null} */
  #unwanted = null;

  /** @param {Sitting} sitting @param {(seat: number) => boolean} isAway @param {string} code from the address */
  constructor(sitting, isAway, code) {
    this.sitting = sitting;
    this.isAway = isAway;
    this.invitees = findInvitees(sitting);
    this.code = sitting.view.code ?? code;
  }

  draw() {
    const { game, view, mySeats, player } = this.sitting;
    const reason = t.reasons[view.result?.reason ?? ""] ?? "";
    if (isOver(view)) return impasse(t.neverStarted, reason, this.#newRoom());
    if (player && !mySeats.length) return this.#drawUnseated();
    const hosting = view.host !== null && mySeats.includes(view.host);
    const terms = [
      ...(view.host === null ? [] : [t.atTheTable(view.seats.length, game.max_seats)]),
      clockSetting(view.turn_seconds),
      ...Object.values(view.options).filter((value) => typeof value === "string"),
    ];
    return html`<section class="paper narrow lobby">
      ${heading(`${game.name} · ${t.inTheLobby}`)}
      ${!hosting && mySeats.length ? this.#drawWait() : nothing}
      ${view.code && mySeats.length ? drawCode(view.code) : nothing}
      <p class="hint">${terms.join(" · ")}</p>
      <ol class="seats" aria-live="polite">
        ${view.seats.map((seat) => this.#drawSeat(seat, hosting))}
        ${namesApart(this.invitees()).map(drawInvitee)}
      </ol>
      ${hosting ? this.#drawHostControls() : nothing} ${mySeats.length ? nothing : this.#drawWayIn()}
      ${mySeats.length === 1
        ? button(view.host === null ? t.callOff : t.leave, () => this.#leave(), { kind: "button quiet" })
        : nothing}
      ${view.turn_seconds ? html`<p class="hint">${whatATimeoutCosts(game)}</p>` : nothing}
    </section>`;
  }

  #drawUnseated() {
    const left = this.sitting.entries.flatMap(({ events }) => events);
    const removed = left.filter((event) => event.type === "seat_left").at(-1)?.removed;
    const again = this.code ? link(t.joinAgain, `/room/${this.code}`) : nothing;
    const ways = html`${this.#newRoom()} ${again}`;
    return impasse(t.noSeat, removed ? t.youWereRemoved : t.youLeftTheRoom, ways);
  }

  #drawWayIn() {
    const { game, view } = this.sitting;
    const invitation = invitations.get(view.id);
    if (invitation) return drawAnswers(invitation);
    if (view.host === null) return html`<p>${t.byInvitation}</p>`;
    if (view.seats.length >= game.max_seats) {
      return html`<p>${t.refusals.room_full}</p>
        ${this.#newRoom()}`;
    }
    const code = view.code ?? this.code;
    return code ? joinForm(code) : html`<p>${t.askForTheCode}</p>${codeForm()}`;
  }

  #drawWait() {
    const { host } = this.sitting.view;
    if (host === null) return html`<p role="status">${t.startsByItself}</p>`;
    const away = this.isAway(host);
    return html`<p role="status">${away ? t.hostIsAway : t.hostWillStart}</p>
      ${away ? this.#newRoom() : nothing}`;
  }

  #newRoom() {
    const open = async () => {
      const { view, mySeats } = this.sitting;
      const room = await asPlayer((player) => createLike(view, player));
      if (mySeats.length === 1 && !isOver(view)) await this.sitting.send({ type: "leave" });
      enter(room);
    };
    return button(t.newRoom, open, { kind: "button primary" });
  }

  /** @param {Seat} seat @param {boolean} hosting */
  #drawSeat({ seat, bot, player_id }, hosting) {
    const { view } = this.sitting;
    const tags = [seat === view.host && t.host, bot && (t.levels[bot] ?? bot)];
    const ask = () => {
      this.#unwanted = player_id;
      openSheet("remove");
    };
    const remove = () => this.sitting.sendAsSeen({ type: "remove_seat", seat });
    const look = { kind: "button round", label: t.remove(nameAt(view, seat)), about: view.version };
    const cross = bot ? button("✕", remove, look) : toggle("✕", ask, look);
    return html`<li>
      ${drawWho(view, seat, this.isAway(seat))}
      <small>${tags.filter(Boolean).join(" · ")}</small>
      ${hosting && !this.sitting.mySeats.includes(seat) ? cross : nothing}
    </li>`;
  }

  #drawHostControls() {
    const { sitting } = this;
    const { game, view } = sitting;
    /** @param {"easy" | "hard"} level */
    const addBot = (level) =>
      button(t.addBot[level], () => sitting.send({ type: "add_bot", level }), {
        off: view.seats.length >= game.max_seats,
      });
    const start = () => sitting.sendAsSeen({ type: "start" });
    const needed = game.seat_counts.find((count) => count >= view.seats.length) ?? 0;
    const tooFew = view.seats.length < needed;
    return html`<div class="row">${addBot("easy")} ${addBot("hard")}</div>
      ${button(t.start, start, { kind: "button primary start", off: tooFew })}
      ${tooFew ? html`<p class="hint">${t.needsMore(needed)}</p>` : nothing} ${this.#drawRemoval()}`;
  }

  #drawRemoval() {
    const { view } = this.sitting;
    const seat = view.seats.findIndex(({ player_id }) => player_id && player_id === this.#unwanted);
    /** @param {boolean} bar */
    const remove = (bar) => () => {
      closeSheet("remove");
      return this.sitting.sendAsSeen({ type: "remove_seat", seat, ...(bar ? { bar } : {}) });
    };
    const choices = html`<p>${t.barExplained}</p>
      <div class="row">
        ${button(t.justRemove, remove(false))}
        ${button(t.removeAndBar, remove(true), { kind: "button danger" })}
      </div>`;
    return seat < 0
      ? sheet("remove", t.justRemove, html`<p>${t.goneAlready}</p>`)
      : sheet("remove", t.remove(nameAt(view, seat)), choices);
  }

  async #leave() {
    const { view, player } = this.sitting;
    if (player) await as(player).match(view.id).send({ type: "leave" });
    go("/");
  }
}

/** @param {Drawing} name */
const drawInvitee = (name) =>
  html`<li class="invited">
    <span class="who away"><span class="token"></span>${name}</span>
    <small>${t.yetToAnswer}</small>
  </li>`;

/** @param {string} code */
const drawCode = (code) =>
  html`<p>${t.passOnTheCode}</p>
    <p class="code" data-code=${code}>${[...code].map((letter) => html`<span>${letter}</span>`)}</p>
    ${shareable(t.roomLink, addressOf(`/room/${code}`))}
    ${THIS_COMPUTER.test(location.hostname)
      ? html`<p class="hint">${t.onlyThisComputer} <code>tapete serve --host 0.0.0.0</code></p>`
      : nothing}`;
