import * as api from "../core/api.js";
import { button, heading, shareable } from "../core/controls.js";
import { addressOf, go, html, nothing } from "../core/page.js";
import { forgetRoom } from "../screens/room.js";
import { t } from "../words/index.js";
import { clockSetting } from "./clock.js";

const THIS_COMPUTER = /^(localhost|127\.|\[::1\]|0\.0\.0\.0)/;

/** @param {Sitting} sitting */
export function drawLobby(sitting) {
  const { game, view, mySeats } = sitting;
  const hosting = view.host !== null && mySeats.includes(view.host);
  const clock = clockSetting(view.turn_seconds);
  return html`<section class="paper narrow lobby">
    ${heading(`${game.name} · ${t.inTheLobby}`)} ${view.code ? drawInvitation(view.code) : nothing}
    <p class="hint">
      ${t.atTheTable(view.seats.length, game.max_seats)} ·
      ${[clock, ...Object.values(view.options)].join(" · ")}
    </p>
    <ol class="seats" aria-live="polite">
      ${view.seats.map((seat) => drawSeat(sitting, seat, hosting))}
    </ol>
    ${hosting
      ? drawHostControls(sitting)
      : html`<p role="status">${mySeats.length ? t.hostWillStart : t.notSeated}</p>`}
    ${mySeats.length === 1 ? button(t.leave, () => leave(sitting), { kind: "button quiet" }) : nothing}
  </section>`;
}

/** @param {string} code */
const drawInvitation = (code) =>
  html`<p>${t.passOnTheCode}</p>
    <p class="code" data-code=${code}>${[...code].map((letter) => html`<span>${letter}</span>`)}</p>
    ${shareable(t.roomLink, addressOf(`/room/${code}`))}
    ${THIS_COMPUTER.test(location.hostname)
      ? html`<p class="hint">${t.onlyThisComputer} <code>tapete serve --host 0.0.0.0</code></p>`
      : nothing}`;

/** @param {Sitting} sitting @param {Seat} seat @param {boolean} hosting */
function drawSeat(sitting, { seat, name, bot }, hosting) {
  const { host, you } = sitting.view;
  const tags = [seat === you && t.you, seat === host && t.host, bot && (t.levels[bot] ?? bot)];
  const remove = () => sitting.sendAsSeen({ type: "remove_seat", seat });
  return html`<li>
    <span class="token seat-${seat}" aria-hidden="true"></span>
    <bdi>${name}</bdi>
    <small>${tags.filter(Boolean).join(" · ")}</small>
    ${hosting && seat !== host
      ? button("✕", remove, { kind: "button round", label: t.remove(name) })
      : nothing}
  </li>`;
}

/** @param {Sitting} sitting */
function drawHostControls(sitting) {
  const { game, view, player } = sitting;
  /** @param {"easy" | "hard"} level */
  const addBot = (level) =>
    button(t.addBot[level], () => sitting.send({ type: "add_bot", level }), {
      off: view.seats.length >= game.max_seats,
    });
  const start = async () => player && sitting.receive([await api.start(view, player)]);
  const tooFew = view.seats.length < game.min_seats;
  return html`<div class="row">${addBot("easy")} ${addBot("hard")}</div>
    ${button(t.start, start, { kind: "button primary", off: tooFew })}
    ${tooFew ? html`<p class="hint">${t.needsMore(game.min_seats)}</p>` : nothing}`;
}

/** @param {Sitting} sitting */
async function leave(sitting) {
  await sitting.send({ type: "leave" });
  forgetRoom();
  go("/");
}
