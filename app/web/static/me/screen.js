// My name, my ratings, my devices and the ways to another, and erasing myself.
import { drawRatings } from "../competition/rating.js";
import {
  button,
  confirmation,
  form,
  heading,
  openSheet,
  shareable,
  sheet,
  submitButton,
  toggle,
} from "../core/controls.js";
import { plainName } from "../core/names.js";
import { addressOf, go, html, nothing, redraw, reopen } from "../core/page.js";
import { every } from "../core/persistence.js";
import { as } from "../core/server.js";
import { dated, t } from "../words/index.js";
import {
  asPlayer,
  become,
  currentPlayer,
  forget,
  knownPlayers,
  nameField,
  nameIn,
  playerOfCode,
  unlessForgotten,
} from "./players.js";
import { qrCode } from "./qr.js";

const LOOK_AGAIN_MS = 5_000;

/** @type {FetchScreen} */
export async function openMe() {
  const player = currentPlayer();
  const drawRest = player ? await unlessForgotten(player, () => account(player)) : () => nothing;
  if (!drawRest) return openMe();
  let saved = false;

  /** @param {FormData} fields */
  async function saveName(fields) {
    const named = await asPlayer(async (each) => each, nameIn(fields));
    saved = true;
    if (named.id !== player?.id) reopen();
  }

  return {
    title: () => t.me.title,
    draw: () =>
      html`<section class="paper narrow me">
        ${heading(t.me.title)}
        ${form("shareable", saveName, html`${nameField()} ${submitButton(t.me.save)}`)}
        <p class="hint" role="status">${saved ? t.me.saved : t.me.aboutTheName}</p>
        ${drawRest()} ${drawCodeForm()} ${drawOthers()} ${player ? drawErasure(player) : nothing}
      </section>`,
  };
}

/** @param {Player} player */
async function account(player) {
  const me = as(player);
  const [profile, listed] = await Promise.all([
    me.request("GET", "/v1/players/{id}", { id: player.id }),
    me.request("GET", "/v1/players/me/devices"),
  ]);
  // It may have been renamed on another device.
  become({ ...player, name: profile.name });
  let devices = listed.items;
  const readDevices = async () => (devices = (await me.request("GET", "/v1/players/me/devices")).items);
  every(LOOK_AGAIN_MS, readDevices);
  /** @type {() => Drawing} */
  let drawCode = () => nothing;

  /** @param {() => Drawing} draw */
  function show(draw) {
    drawCode = draw;
    redraw();
    openSheet("own-code");
  }

  async function showLink() {
    const { code } = await me.request("POST", "/v1/players/me/links");
    const address = addressOf(`/link/${encodeURIComponent(code)}`);
    const picture = await qrCode(address, t.me.qr);
    show(() => html`${picture}${shareable(t.me.linkCode, code)}<p>${t.me.scanOrType}</p>`);
  }

  async function showRecovery() {
    const { code } = await me.request("POST", "/v1/players/me/recovery-code");
    show(() => html`<p>${t.me.keepItSafe}</p>${shareable(t.me.recoveryCode, code)}`);
  }

  /** @param {(typeof devices)[number]} device */
  function drawDevice({ id, created_at, current, by_operator }) {
    const end = () => me.request("DELETE", "/v1/players/me/devices/{id}", { id }).then(readDevices);
    const kind = current ? t.me.thisDevice : by_operator ? t.me.byOperator : t.me.otherDevice;
    return html`<li>
      <span><b>${kind}</b> <small>${t.me.since(dated(created_at))}</small></span>
      ${current ? nothing : button(t.me.signOut, end, { about: id })}
    </li>`;
  }

  return () =>
    html`${drawRatings(profile.ratings)}
      <h2>${t.me.devices}</h2>
      <ul class="rows devices">
        ${devices.map(drawDevice)}
      </ul>
      ${button(t.me.onAnotherDevice, showLink)} ${button(t.me.newRecoveryCode, showRecovery)}
      <p class="hint">${t.me.aboutRecovery}</p>
      ${sheet("own-code", t.me.yourCode, drawCode())}`;
}

function drawCodeForm() {
  /** @param {FormData} fields */
  async function redeem(fields) {
    const typed = String(fields.get("code")).trim();
    become(await playerOfCode(typed.match(/#\/link\/([\w-]+)/)?.[1] ?? typed));
    go("/matches");
  }
  const field = html`<label class="field">
    ${t.me.codeFromElsewhere}
    <input name="code" required autocapitalize="characters" autocomplete="off" spellcheck="false" />
  </label>`;
  return html`<h2>${t.me.playedElsewhere}</h2>
    ${form("shareable", redeem, html`${field} ${submitButton(t.carryOn)}`)}`;
}

function drawOthers() {
  const others = knownPlayers().slice(1);
  if (!others.length) return nothing;
  /** @param {Player} player */
  const switchTo = (player) => () => become(player) && reopen();
  return html`<h2>${t.me.others}</h2>
    <div class="row">
      ${others.map((each) => toggle(t.me.continueAs(plainName(each.name)), switchTo(each)))}
    </div>`;
}

/** @param {Player} player */
function drawErasure(player) {
  async function erase() {
    await unlessForgotten(player, () => as(player).request("DELETE", "/v1/players/me"));
    forget(player);
    go("/");
  }
  const words = { title: t.me.erase, question: t.me.sureToErase, yes: t.me.yesErase };
  return html`${toggle(t.me.erase, () => openSheet("erase"), { kind: "button quiet grave" })}
  ${confirmation("erase", words, erase)}`;
}
