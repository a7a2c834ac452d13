// What is said in one match. It has a place of its own, which a new message never makes larger.
import { Mistake, report } from "../core/actions.js";
import { toggle } from "../core/controls.js";
import { speech } from "../core/drawings.js";
import { drawSaid, isErased, nameAt } from "../core/names.js";
import { classes, html, nothing, redraw, thisVisit } from "../core/page.js";
import { insist, shrug } from "../core/persistence.js";
import { Problem, as } from "../core/server.js";
import { catchBack } from "../core/sheets.js";
import { onMessage, onceListening } from "../me/news.js";
import { nameOf, nameOnRecord, otherPeople, seatsOf } from "../me/players.js";
import { dated, t } from "../words/index.js";
import { aboutSomeone } from "./people.js";
import { lastRead, noteRead } from "./unread.js";
import { inOwnWords } from "./words.js";

/** @typedef {Schema["Message"]} Message */

const LONGEST_MESSAGE = 280;
const MOST_SHOWN = 200;
const BUBBLE_MS = 20_000;

/** A wide table has room for the conversation beside the cards. On a phone it takes the board's. */
const isWide = () => matchMedia("(min-width: 60rem)").matches;

/** @param {EventTarget} each */
const isACard = (each) => each instanceof Element && each.matches(".dock .card");

export class Conversation {
  /** By number. @type {Map<number, Message>} */
  #said = new Map();
  #draft = "";
  /** Mine that are on their way, the oldest first. @type {string[]} */
  #unsent = [];
  /** At the table. */
  #open = isWide();
  /** While the latest message shows beside the story. */
  #bubbleTimer = 0;
  #match;

  /** @param {Sitting} sitting */
  constructor(sitting) {
    this.sitting = sitting;
    this.#match = as(sitting.player).match(sitting.view.id);
    if (!this.#isPossible) return;
    const signal = thisVisit();
    onMessage((id, message) => id === this.#match.id && this.#take([message]));
    onceListening(() => this.#read());
    addEventListener("blockschange", () => this.#read({ anew: true }), { signal });
    document.addEventListener("visibilitychange", redraw, { signal });
    addEventListener("back", (event) => this.#makeWay() && event.preventDefault(), { signal });
    addEventListener("keydown", ({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && this.#makeWay(), { signal });
    // Whoever picks a card needs to see its targets.
    addEventListener("click", (tap) => tap.composedPath().some(isACard) && this.#makeWay(), { signal });
    this.#read();
  }

  /** A lobby is taller than a phone, so the latest message stays at its top, and leads to the rest. */
  drawLatest() {
    if (!this.#isPossible) return nothing;
    const latest = this.#inOrder().at(-1);
    const show = () => document.querySelector(".talk")?.scrollIntoView({ block: "center" });
    return toggle(html`${speech} ${latest ? this.#drawLine(latest) : t.talk.title}`, show, { kind: "last-said" });
  }

  drawInLobby() {
    // The deal does not take the field from under someone who is typing.
    this.#open = isWide() || this.#draft !== "";
    return this.#isPossible ? html`<section class="talk open" aria-label=${t.talk.title}>${this.#drawPanel()}</section>` : nothing;
  }

  drawAtTable() {
    if (!this.#isPossible) return nothing;
    const unread = this.#open ? [] : this.#unread();
    const [latest, count] = [this.#bubbleTimer ? unread.at(-1) : undefined, unread.length];
    const look = { kind: "button opener", label: count ? t.talk.unread(count) : t.talk.title, pressed: this.#open };
    const face = this.#open ? "✕" : html`${speech}${count ? html`<span class="count">${count}</span>` : nothing}`;
    return html`<section class=${classes({ talk: true, open: this.#open })} aria-label=${t.talk.title}>
      <div class="bubble" role="status">${latest ? this.#drawLine(latest) : nothing}</div>
      ${toggle(face, () => this.#toggle(), look)} ${this.#open ? this.#drawPanel() : nothing}
    </section>`;
  }

  #toggle() {
    this.#open = !this.#open;
    if (this.#open && !isWide()) catchBack();
  }

  /** Closes it if it is in the board's way, and says whether it was. */
  #makeWay() {
    if (!this.#open || isWide() || !this.sitting.view.table) return false;
    this.#open = false;
    redraw();
    return true;
  }

  /** Someone else is there, or may come. */
  get #isPossible() {
    const { view, mySeats } = this.sitting;
    return mySeats.length === 1 && (view.status === "lobby" || this.#others().length > 0);
  }

  #others() {
    const { view, player } = this.sitting;
    return otherPeople(view, player).filter((id) => !isErased(id));
  }

  /** Without those of someone who has since been erased or banned from its seat. */
  #inOrder() {
    const stands = (/** @type {string} */ id) => seatsOf(this.sitting.view, { id }).length || nameOnRecord(id) !== null;
    return [...this.#said.values()].filter(({ player_id }) => stands(player_id)).sort((a, b) => a.number - b.number);
  }

  #unread() {
    const last = lastRead(this.#match.id);
    return this.#inOrder().filter(({ number, player_id }) => number > last && player_id !== this.sitting.player?.id);
  }

  async #read({ anew = false } = {}) {
    const said = await insist(() => this.#match.messages()).catch(shrug);
    if (anew) this.#said.clear();
    this.#take(said ?? []);
  }

  /** @param {Message[]} messages */
  #take(messages) {
    for (const each of messages) this.#said.set(each.number, each);
    clearTimeout(this.#bubbleTimer);
    this.#bubbleTimer = setTimeout(() => ((this.#bubbleTimer = 0), redraw()), BUBBLE_MS);
    redraw();
  }

  /** It is no `attempt`, so that a slow message holds up no move. @param {string} text */
  async #say(text) {
    const isNew = text.trim() && !this.#unsent.includes(text);
    const isFirst = isNew && this.#unsent.push(text) === 1;
    redraw();
    document.querySelector(".talk .heard")?.scrollTo(0, 0);
    while (isFirst && this.#unsent[0]) {
      const said = await this.#match.say(this.#unsent[0]).catch((error) => this.#giveBack(error));
      this.#unsent.shift();
      this.#take(said ? [said] : []);
    }
  }

  /** What could not be sent returns to the field. @param {unknown} error */
  #giveBack(error) {
    this.#draft = [...this.#unsent.splice(0), this.#draft].join(" ").trim();
    report(error instanceof Problem && error.code === "match_over" ? new Mistake(t.talk.tooOld) : error);
  }

  #drawPanel() {
    const said = this.#inOrder().slice(-MOST_SHOWN);
    if (!document.hidden) noteRead(this.#match.id, said.at(-1)?.number ?? 0);
    /** @param {SubmitEvent} event */
    const submit = (event) => {
      event.preventDefault();
      const text = this.#draft;
      this.#draft = "";
      this.#say(text);
    };
    /** @param {{target: HTMLInputElement}} event */
    const type = ({ target }) => ((this.#draft = target.value), redraw());
    /** Its `about` changes as it is sent, so that a double tap says it once. @param {string} phrase */
    const drawPhrase = (phrase) => toggle(phrase, () => this.#say(phrase), { about: Number(this.#unsent.includes(phrase)) });
    /** @param {string} id */
    const person = (id) => this.#about(id, this.#nameOf(id), { kind: "button", label: t.talk.blockOrReport(this.#nameOf(id)) });
    return html`<div class="heard" role="log" tabindex="0" aria-label=${t.talk.title}>
        <div>
          <div class="people">${this.sitting.view.table ? this.#others().map(person) : nothing}</div>
          ${said.length || this.#unsent.length ? nothing : html`<p class="none">${t.talk.none}</p>`}
          ${said.map((each) => this.#drawMessage(each))}
          ${this.#unsent.map((text) => html`<div class="unsent"><b>${t.talk.sending}</b> ${drawSaid(text)}</div>`)}
        </div>
      </div>
      <div class="phrases" role="group" aria-label=${t.talk.quickly}>
        ${t.talk.phrases.map(drawPhrase)}
      </div>
      <form @submit=${submit}>
        <input
          aria-label=${t.talk.yours}
          placeholder=${t.talk.yours}
          maxlength=${LONGEST_MESSAGE}
          autocomplete="off"
          enterkeyhint="send"
          .value=${this.#draft}
          @input=${type}
        />
        <button class="button">${t.talk.send}</button>
      </form>`;
  }

  /** @param {Message} message */
  #drawMessage(message) {
    const line = this.#drawLine(message);
    if (message.player_id === this.sitting.player?.id) return html`<div class="message own">${line}</div>`;
    return this.#about(message.player_id, line, { kind: "message" });
  }

  /** @param {Message} message */
  #drawLine({ player_id, text, at }) {
    const [seat] = seatsOf(this.sitting.view, { id: player_id });
    return html`<b class="seat-${seat === undefined ? "none" : seat % 6}" title=${dated(at)}>${this.#nameOf(player_id)}</b>
      ${drawSaid(inOwnWords(text, t.talk.phrases))}`;
  }

  /** Whoever has left the lobby may bear the name of someone who has not. @param {string} id */
  #nameOf(id) {
    const [seat] = seatsOf(this.sitting.view, { id });
    return seat === undefined ? t.talk.gone(nameOf(id)) : nameAt(this.sitting.view, seat);
  }

  /** @param {string} id @param {Drawing} content @param {import("../core/controls.js").Look} look */
  #about(id, content, look) {
    return aboutSomeone(content, { id, name: this.#nameOf(id), match: this.#match.id }, look);
  }
}
