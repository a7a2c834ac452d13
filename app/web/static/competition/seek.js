// Asks for a stranger, and waits for one.
import { drawCall } from "../calls/call.js";
import { invitationCall } from "../calls/invitations.js";
import { button, choice, form, heading, submitButton } from "../core/controls.js";
import { html, nothing, redraw } from "../core/page.js";
import { keep, recall } from "../core/storage.js";
import { gameCalled, withCompany } from "../games.js";
import { SLOWEST_CLOCK, USUAL_CLOCK, clockField, clockSetting, isFast } from "../match/clock.js";
import { isPairing } from "../match/invitation.js";
import { invitations } from "../me/news.js";
import { nameField, nameIn } from "../me/players.js";
import { drawLid } from "../screens/home.js";
import { t } from "../words/index.js";
import { cancel, seek, seeks } from "./seeking.js";

const CLOCKS = /** @type {const} */ ([30, USUAL_CLOCK, SLOWEST_CLOCK]);
const BOTS_AFTER_SECONDS = 20;

/** @type {OpenScreen} */
export function openSeek(gameId = "") {
  const game = gameCalled(gameId);
  const clock = () => CLOCKS.find((each) => each === Number(recall("sought-clock", 0))) ?? CLOCKS[1];
  const pairing = () => [...invitations.values()].find((match) => match.game === game.id && isPairing(match));
  const aboutWaiting = (/** @type {number} */ seconds) => (isFast(seconds) ? t.seek.fast(BOTS_AFTER_SECONDS) : t.seek.slow);

  /** @param {FormData} fields */
  function look(fields) {
    const seats = Number(fields.get("seats") ?? withCompany(game)[0]);
    const bots_after = isFast(clock()) ? BOTS_AFTER_SECONDS : null;
    return seek({ game: game.id, seats, turn_seconds: clock(), bots_after }, nameIn(fields));
  }

  /** @param {{target: HTMLSelectElement}} event */
  function noteClock({ target }) {
    if (target.name === "clock") keep("sought-clock", Number(target.value));
    redraw();
  }

  function drawForm() {
    /** @type {[number, string][]} */
    const sizes = withCompany(game).map((count) => [count, t.players([count])]);
    return form(
      "stack",
      look,
      html`${nameField()}
        <div class="fields" @change=${noteClock}>
          ${clockField([...CLOCKS], clock())} ${sizes.length > 1 ? choice(t.tableSize, "seats", sizes) : nothing}
        </div>
        ${submitButton(t.seek.look)}
        <p class="hint">${t.seek.rated} ${aboutWaiting(clock())}</p>`,
    );
  }

  function drawState() {
    const [found, waiting] = [pairing(), seeks.get(game.id)];
    if (found) return html`${drawCall(invitationCall(found), false)}<p class="hint">${t.seek.passingCosts}</p>`;
    if (!waiting) return drawForm();
    return html`<p><b>${t.seek.looking}</b> ${t.players([waiting.seats])} · ${clockSetting(waiting.turn_seconds)}</p>
      <progress aria-label=${t.seek.looking}></progress>
      ${button(t.cancel, () => cancel(waiting))}
      <p class="hint">${aboutWaiting(waiting.turn_seconds)}</p>`;
  }

  return {
    title: () => `${t.seek.open} · ${game.name}`,
    hushes: (subject) => subject === `seek ${game.id}` || subject === pairing()?.id,
    draw: () =>
      html`<section class="paper narrow seeking">
        ${drawLid(game)} ${heading(`${game.name} · ${t.seek.open}`)}
        <div class="stack" aria-live="polite">${drawState()}</div>
      </section>`,
  };
}
