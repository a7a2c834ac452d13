// A match before its deal: a room, or an invitation.
import { drawPushOffer } from "../alerts/push.js";
import { drawAnswers, join } from "../calls/invitations.js";
import { roundOf, tournamentName } from "../competition/rounds.js";
import { confirmed } from "../core/confirming.js";
import { button, heading, impasse, link, shareable } from "../core/controls.js";
import { countdown, secondsUntil } from "../core/countdown.js";
import { drawWho, nameAt } from "../core/names.js";
import { addressOf, go, html, nothing } from "../core/page.js";
import { as } from "../core/server.js";
import { invitations } from "../me/news.js";
import { currentPlayer, nameOf } from "../me/players.js";
import { codeForm, joinForm } from "../screens/room.js";
import { aboutSomeone } from "../talk/people.js";
import { t } from "../words/index.js";
import { toTheStandings } from "./aftermath.js";
import { clockSetting, isFast, whatATimeoutCosts } from "./clock.js";
import { fastChallenges } from "./entering.js";
import { isOver } from "./headline.js";
import { Hosting } from "./hosting.js";
import { fateOf, insteadOf, isPairing, termsOf } from "./invitation.js";
import { missingFrom } from "./missing.js";
import { drawPartners, pairingIn, teamOf } from "./partners.js";
import { regroup } from "./regrouping.js";
import { matchBefore } from "./rematch.js";

const THIS_COMPUTER = /^(localhost|127\.|\[::1\]|0\.0\.0\.0)/;
const PRIMARY = { kind: "button primary" };

export class Lobby {
  /**
   * @param {Sitting} sitting @param {(seat: number) => boolean} isAway @param {string} code from the address
   * @param {import("../talk/conversation.js").Conversation} conversation
   */
  constructor(sitting, isAway, code, conversation) {
    this.conversation = conversation;
    this.sitting = sitting;
    this.isAway = isAway;
    this.hosting = new Hosting(sitting);
    this.code = sitting.view.code ?? code;
  }

  /** Whether it offers that invitation itself. @param {string} id */
  shows(id) {
    return id === this.#fellowsInvitation()?.id;
  }

  draw() {
    const { game, view, mySeats, player } = this.sitting;
    if (isOver(view)) return impasse(t.neverStarted, fateOf(view), this.#drawWayOn());
    if (player && !mySeats.length) return this.#drawUnseated();
    const isHost = view.host !== null && mySeats.includes(view.host);
    const terms = [
      view.tournament_id && `${game.name} · ${roundOf(view)}`,
      view.host !== null && t.atTheTable(view.seats.length, game.max_seats),
      clockSetting(view.turn_seconds),
      ...Object.values(view.options).flat().filter((value) => typeof value === "string"),
    ];
    const code = view.code && mySeats.length ? drawCode(view.code) : nothing;
    const isRematch = matchBefore.get(view.id);
    // Anyone else has come to see who is there.
    const gathers = isHost && !isRematch;
    return html`<section class="paper narrow lobby">
      ${heading(`${tournamentName(view) || game.name} · ${isRematch ? t.rematch : t.inTheLobby}`)}
      ${this.conversation.drawLatest()} ${!isHost && mySeats.length ? this.#drawWait() : nothing}
      ${isHost ? drawPartners(this.sitting) : nothing} ${gathers ? code : nothing}
      <p class="hint">${terms.filter(Boolean).join(" · ")}</p>
      <ol class="seats" aria-live="polite">
        ${view.seats.map((seat) => this.#drawSeat(seat, isHost))} ${missingFrom(view).map(drawMissing)}
      </ol>
      ${!isHost && pairingIn(this.sitting).mates.length ? html`<p class="hint">${t.table.hostChoosesPartners}</p>` : nothing}
      ${isHost ? this.hosting.draw() : nothing} ${mySeats.length ? nothing : this.#drawWayIn()}
      ${this.conversation.drawInLobby()} ${gathers ? nothing : code}
      ${mySeats.length && view.turn_seconds && !isFast(view.turn_seconds) ? drawPushOffer() : nothing}
      ${view.tournament_id ? toTheStandings(view.tournament_id, "button") : nothing}
      ${mySeats.length === 1 ? this.#drawWayOut() : nothing}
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
    if (invitation) return html`<div class="row">${drawAnswers(invitation)}</div>`;
    if (view.host === null) return html`<p>${t.byInvitation}</p>`;
    if (view.seats.length >= game.max_seats) {
      return html`<p>${t.refusals.room_full}</p>
        ${this.#newRoom()}`;
    }
    const code = view.code ?? this.code;
    return code ? joinForm(code) : html`<p>${t.askForTheCode}</p>${codeForm()}`;
  }

  #drawWait() {
    const { view } = this.sitting;
    if (view.host === null) {
      const until = termsOf(view)?.until;
      const also = view.tournament_id ? t.tournaments.ifNobodyComes : fastChallenges.has(view.id) ? t.lapsesIfYouLeave : "";
      return html`<p><span role="status">${t.startsByItself} ${also}</span> ${until ? countdown(secondsUntil(until)) : nothing}</p>`;
    }
    const offer = this.#fellowsInvitation();
    if (offer) return html`<p role="status">${t.hasMovedOn(nameAt(offer, 0))}</p>${button(t.follow(nameAt(offer, 0)), () => join(offer), PRIMARY)}`;
    if (!this.isAway(view.host)) return html`<p role="status">${t.hostWillStart}</p>`;
    return html`<p role="status">${t.hostIsAway}</p>
      ${button(this.#fellows().length ? t.playWithoutHost : t.newRoom, () => regroup(this.sitting, this.#fellows()), PRIMARY)}`;
  }

  /** The other people who are there. */
  #fellows() {
    const { view, player } = this.sitting;
    const there = view.seats.filter(({ seat, player_id }) => player_id !== player?.id && !this.isAway(seat));
    return [...new Set(there.flatMap(({ player_id }) => player_id ?? []))];
  }

  #fellowsInvitation() {
    const { view, mySeats } = this.sitting;
    if (view.status !== "lobby" || view.host === null || !mySeats.length || mySeats.includes(view.host)) return undefined;
    return [...invitations.values()].find(({ tag }) => tag === insteadOf(view));
  }

  #drawWayOn() {
    const { view, mySeats } = this.sitting;
    if (view.tournament_id) return toTheStandings(view.tournament_id);
    if (isPairing(view)) return link(t.seek.open, `/seek/${view.game}`, "button primary");
    const wasARoom = view.result?.reason === "idle" && mySeats.length;
    return button(t.newRoom, () => regroup(this.sitting, wasARoom ? this.#fellows() : []), PRIMARY);
  }

  #newRoom() {
    return button(t.newRoom, () => regroup(this.sitting, []), PRIMARY);
  }

  /** @param {Seat} seated @param {boolean} isHost */
  #drawSeat(seated, isHost) {
    const [{ view, mySeats }, { seat, bot }] = [this.sitting, seated];
    const team = teamOf(this.sitting, seat);
    const tags = [seat === view.host && t.host, bot && (t.levels[bot] ?? bot), team !== undefined && t.table.team(team + 1)];
    return html`<li>
      ${this.#drawName(seated)}
      <small>${tags.filter(Boolean).join(" · ")}</small>
      ${isHost && !mySeats.includes(seat) ? this.hosting.drawCross(seated) : nothing}
    </li>`;
  }

  /** @param {Seat} seated */
  #drawName({ seat, player_id: id }) {
    const [{ view, mySeats }, me] = [this.sitting, currentPlayer()];
    const who = drawWho(view, seat, this.isAway(seat));
    if (!id || !me || id === me.id) return who;
    return aboutSomeone(who, { id, name: nameAt(view, seat), match: mySeats.length ? view.id : undefined }, { kind: "name" });
  }

  #drawWayOut() {
    const { view, player } = this.sitting;
    const look = { kind: "button quiet" };
    const leave = async () => {
      if (player) await as(player).match(view.id).send({ type: "leave" });
      if (view.host !== null) go("/");
    };
    if (isPairing(view)) return html`${button(t.callOff, leave, look)}<p class="hint">${t.seek.passingCosts}</p>`;
    if (!view.tournament_id) return button(view.host === null ? t.callOff : t.leave, leave, look);
    const cost = html`<p>${t.tournaments.decliningCosts}</p>`;
    return confirmed(t.tournaments.giveUp, cost, leave, { ...look, yes: t.tournaments.yesGiveUp, no: t.goBack });
  }
}

/** @param {import("./missing.js").Missing} missing */
const drawMissing = ({ id, answer }) =>
  html`<li class="invited">
    <span class="who away"><span class="token"></span><bdi>${nameOf(id)}</bdi></span>
    <small>${t.answers[answer]}</small>
  </li>`;

/** @param {string} code */
const drawCode = (code) =>
  html`<p>${t.passOnTheCode}</p>
    <p class="code" data-code=${code}>${[...code].map((letter) => html`<span>${letter}</span>`)}</p>
    ${shareable(t.roomLink, addressOf(`/room/${code}`))}
    ${THIS_COMPUTER.test(location.hostname)
      ? html`<p class="hint">${t.onlyThisComputer} <code>tapete serve --host 0.0.0.0</code></p>`
      : nothing}`;
