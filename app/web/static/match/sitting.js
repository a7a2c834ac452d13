// A browser's place at a match: which moment is on screen, and whose hand it shows.
import { report, withTapsIgnored } from "../core/actions.js";
import * as api from "../core/api.js";
import { redraw } from "../core/page.js";
import { follow } from "./stream.js";

const LINGER_MS = 4_500;
// Further behind than this, catching up matters more than showing every step.
const LONGEST_BACKLOG = 8;

export class Sitting {
  /** @type {Update[]} */
  #backlog = [];
  #received;
  /** Changes of what is on screen run one after another. */
  #changes = Promise.resolve();
  #lingerTimer = 0;
  /** The moment on screen is being left up to be read, while later ones wait. */
  lingering = false;

  /** @param {Game} game @param {View} view @param {Player | null} player @param {() => void} onShown */
  constructor(game, view, player, onShown) {
    this.game = game;
    this.player = player;
    this.onShown = onShown;
    /** @type {Moment} */
    this.moment = { view, entry: null, before: null };
    this.#received = view.version;
    follow(view, player, (updates) => this.receive(updates)).catch(report);
  }

  get view() {
    return this.moment.view;
  }

  get mySeats() {
    const mine = this.view.seats.filter((seat) => seat.player_id === this.player?.id);
    return mine.map(({ seat }) => seat);
  }

  /** Several people play on this device. The server then sends no hand until one is asked for. */
  get shared() {
    return this.mySeats.length > 1;
  }

  /** Updates come from the stream and as answers, so each may come twice. @param {Update[]} updates */
  receive(updates) {
    const news = updates.filter(({ version }) => version > this.#received);
    this.#received = news.at(-1)?.version ?? this.#received;
    this.#backlog.push(...news);
    if (this.#backlog.length > LONGEST_BACKLOG) this.#backlog = this.#backlog.slice(-1);
    return this.#change(() => this.#showBacklog());
  }

  /** A command that holds whatever else has happened meanwhile. @param {Command} command */
  send(command) {
    return this.#send({ command });
  }

  /** A command that was chosen from what is on screen, and only holds for that. @param {Command} command */
  sendAsSeen(command) {
    return this.#send({ command, expected_version: this.view.version });
  }

  /** Shows a seat's hand on a shared device, or with `null` covers it. @param {number | null} seat */
  handTo(seat) {
    return this.#change(async () => {
      const view = await this.#seenFrom(seat, this.view);
      this.moment = { ...this.moment, view };
    });
  }

  carryOn() {
    clearTimeout(this.#lingerTimer);
    this.lingering = false;
    return this.receive([]);
  }

  /** @param {CommandRequest} request */
  async #send(request) {
    if (!this.player) return;
    const seat = this.shared ? this.view.you : null;
    await this.receive([await api.send(this.view.id, this.player, { ...request, seat })]);
  }

  /** @param {() => Promise<void>} change */
  #change(change) {
    this.#changes = this.#changes.then(change).then(redraw).catch(report);
    return this.#changes;
  }

  async #showBacklog() {
    while (!this.lingering) {
      const update = this.#backlog.shift();
      if (!update) return;
      await this.#show(update);
    }
  }

  /** @param {Update} update */
  async #show({ view, entry }) {
    const holder = this.view.you;
    const keepsTheDevice = holder !== null && view.awaiting.includes(holder);
    this.moment = {
      view: this.shared ? await this.#seenFrom(keepsTheDevice ? holder : null, view) : view,
      entry,
      before: this.view.version === view.version - 1 ? this.view : null,
    };
    this.lingering = !document.hidden && (this.game.lingersOn?.(this.moment) ?? false);
    if (this.lingering) {
      this.#lingerTimer = setTimeout(() => withTapsIgnored(() => this.carryOn()), LINGER_MS);
    }
    this.onShown();
  }

  /** @param {number | null} seat @param {View} view @returns {Promise<View>} */
  async #seenFrom(seat, view) {
    if (seat === view.you) return view;
    if (seat !== null) return api.view(view.id, this.player, { version: view.version, seat });
    // Covering asks nothing of the server, so it works at once even with no connection.
    const table = view.table && { ...view.table, hand: null };
    return { ...view, you: null, legal_moves: [], table };
  }
}
