// A browser's place at a match: which moment is on screen, and whose hand it shows.
import { notify, report } from "../core/actions.js";
import { pause, redraw, reopen, thisVisit } from "../core/page.js";
import { insist } from "../core/persistence.js";
import { Problem, patiently } from "../core/server.js";
import { inBatches, sharedWithOtherWindows } from "../core/streams.js";
import { seatsOf } from "../me/players.js";
import { t } from "../words/index.js";
import { entryAt } from "./log.js";

const LINGER_MS = 4_500;
// Further behind than this, catching up matters more than showing every step.
const LONGEST_BACKLOG = 8;
const BETWEEN_GLANCES_MS = 2_000;
// A hand that takes longer than this to come may find the device in other hands.
const LATEST_HAND_MS = 5_000;
const REWOUND = ["history_changed", "version_ahead"];

export class Sitting {
  /** As the stream gives it, which on a shared device is with no hand. @type {Moment} */
  #shown;
  /** The seat that has asked for its hand on a shared device. @type {{seat: number, view?: View} | null} */
  #holder = null;
  /** @type {Update[]} */
  #backlog = [];
  #received;
  #match;
  /** Changes of what is on screen run one after another. */
  #changes = Promise.resolve();
  #lingerTimer = 0;
  #visit = thisVisit();
  /** The moment on screen is being left up to be read, while later ones wait. */
  lingering = false;

  /**
   * @param {Game} game @param {View} view @param {Player | null} player
   * @param {Entry[]} entries the last few, up to the view @param {(moment: Moment) => void} onShown
   */
  constructor(game, view, player, entries, onShown) {
    this.game = game;
    this.player = player;
    this.entries = entries;
    this.onShown = onShown;
    this.#shown = { view, entry: null, before: null };
    this.#received = view;
    this.#match = patiently(player).match(view.id);
    const updates = this.#match.updates({ after: view, pacing: sharedWithOtherWindows(BETWEEN_GLANCES_MS) });
    inBatches(updates, (batch) => this.#receive(batch)).catch((error) => this.#startOver(error));
    document.addEventListener("visibilitychange", () => this.cover(), { signal: this.#visit });
  }

  /** @returns {Moment} */
  get moment() {
    return { ...this.#shown, view: this.#holder?.view ?? this.#shown.view };
  }

  get view() {
    return this.moment.view;
  }

  get mySeats() {
    return seatsOf(this.view, this.player);
  }

  /** Several people play on this device. The server then sends no hand until one is asked for. */
  get shared() {
    return this.mySeats.length > 1;
  }

  /** A ban or a withdrawal resigns a seat that never gave up. @param {number} seat */
  wayOutOf(seat) {
    const leftBy = this.view.seats[seat]?.left_by;
    const isItsExit = (/** @type {Entry} */ { events }) => events.some((event) => event.type === "seat_resigned" && event.seat === seat);
    return leftBy === "resigned" && this.entries.find(isItsExit)?.by === "server" ? "taken_out" : leftBy;
  }

  /** A command that holds whatever else has happened meanwhile. @param {Command} command */
  send(command) {
    return this.#act((seat) => this.#match.send(command, { seat }));
  }

  /** A command that was chosen from what is on screen, and only holds for that. @param {Command} command */
  sendAsSeen(command) {
    return this.#act((seat) => this.#match.send(command, { seat, view: this.view }));
  }

  resign() {
    return this.#act((seat) => this.#match.resign({ seat }));
  }

  /** Shows a seat's hand on a shared device. @param {number} seat */
  async handTo(seat) {
    /** @type {{seat: number, view?: View}} */
    const holder = (this.#holder = { seat });
    const askedAt = performance.now();
    const view = await this.viewAt(this.#shown.view.version, seat);
    if (performance.now() - askedAt > LATEST_HAND_MS) return;
    if (view.version === this.#shown.view.version) holder.view = view;
  }

  /** Asks nothing of the server and waits for nothing, so it works at once. */
  cover() {
    this.#holder = null;
    redraw();
  }

  carryOn() {
    clearTimeout(this.#lingerTimer);
    this.lingering = false;
    return this.#receive([]);
  }

  /** @param {number} version @param {number | null} seat */
  viewAt(version, seat) {
    return this.#match.view({ version, seat: this.shared ? seat : null });
  }

  /** @param {(seat: number | undefined) => Promise<Update>} send */
  async #act(send) {
    if (!this.player) return;
    const holder = this.#holder;
    try {
      const update = await send(holder?.seat);
      const turnIsOver = holder && !update.view.awaiting.includes(holder.seat);
      if (turnIsOver && holder === this.#holder) this.cover();
      await this.#catchUp(this.shared ? update.version : update.version - 1);
      await this.#receive(this.shared ? [] : [update]);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (REWOUND.includes(error.code)) return this.#startOver(error);
      // The stream may have died unnoticed, and the person is about to be told to look again.
      if (error.status === 409) await this.#checkOnTheMatch();
      throw error;
    }
  }

  async #checkOnTheMatch() {
    const { version } = await this.#match.view();
    if (version < this.#received.version) this.#startOver(new Problem({ code: "version_ahead" }));
    else await this.#catchUp(version);
  }

  /** An answer can overtake the stream, and no step may be skipped. @param {number} last */
  async #catchUp(last) {
    while (this.#received.version < last) {
      const version = Math.max(this.#received.version + 1, last - LONGEST_BACKLOG);
      const [view, entry] = await Promise.all([
        this.viewAt(version, null),
        entryAt(this.view.id, version),
      ]);
      if (!entry) return;
      await this.#receive([{ version, entry, view }]);
    }
  }

  /** What the page knows of the match no longer holds. @param {Problem} refusal */
  async #startOver({ code }) {
    await pause(1_000);
    if (this.#visit.aborted) return;
    reopen();
    if (REWOUND.includes(code)) notify(t.rewound);
  }

  /** Updates come from the stream and as answers, so each may come twice. @param {Update[]} updates */
  #receive(updates) {
    const news = updates.filter(({ version }) => version > this.#received.version);
    this.#received = news.at(-1)?.view ?? this.#received;
    this.entries.push(...news.map(({ entry }) => entry));
    this.#backlog.push(...news);
    if (this.#backlog.length > LONGEST_BACKLOG) this.#backlog = this.#backlog.slice(-1);
    this.#changes = this.#changes.then(() => this.#showBacklog()).catch(report);
    return this.#changes;
  }

  async #showBacklog() {
    while (!this.lingering && !this.#visit.aborted) {
      const update = this.#backlog.shift();
      if (!update) break;
      await this.#show(update);
    }
    redraw();
  }

  /** @param {Update} update */
  async #show({ view, entry }) {
    const [holder, last] = [this.#holder, this.#shown.view];
    const moment = { view, entry, before: last.version === view.version - 1 ? last : null };
    const lingers = this.game.lingersOn?.(moment) ?? false;
    // Everyone leans in to read a result, so no hand may come back by itself after it.
    const keepsTheDevice = !lingers && holder?.view && view.awaiting.includes(holder.seat);
    if (keepsTheDevice) holder.view = await insist(() => this.viewAt(view.version, holder.seat));
    if (!keepsTheDevice || holder !== this.#holder) this.#holder = null;
    this.#shown = moment;
    this.lingering = lingers && !document.hidden;
    // With no clock running, it stays until it has been read. A watcher must not fall behind.
    if (this.lingering && (view.turn_seconds || !this.player)) this.#lingerTimer = setTimeout(() => this.carryOn(), LINGER_MS);
    this.onShown(this.#shown);
  }
}
