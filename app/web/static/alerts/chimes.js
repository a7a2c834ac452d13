// A sound and a vibration for an invitation, a start and my turn. The notes are made here, with no file.
import { html } from "../core/page.js";
import { keep, recall } from "../core/storage.js";
import { inFront } from "../core/windows.js";
import { invitations, onNews, waitsForMe } from "../me/news.js";
import { seatsOf } from "../me/players.js";
import { t } from "../words/index.js";

/** In hertz. */
const TUNES = { invited: [659, 523, 659], started: [523, 659, 784], turn: [587, 880] };
const NOTE_SECONDS = 0.13;

/** @type {AudioContext | undefined} */
let speaker;

const isOn = () => recall("chimes", true);

// A browser lets a page make a sound, or vibrate, only once it has been tapped.
function wakeSpeaker() {
  if (!isOn() || !window.AudioContext) return;
  speaker ??= new AudioContext();
  speaker.resume().catch(() => {});
}
addEventListener("click", ({ isTrusted }) => isTrusted && wakeSpeaker());

/** @param {number[]} tune */
function chime(tune) {
  if (!isOn() || !speaker) return;
  navigator.vibrate?.(tune.flatMap(() => [80, 50]));
  // A speaker that is asleep would play them all when it woke.
  if (speaker.state !== "running") return;
  for (const [place, frequency] of tune.entries()) {
    const at = speaker.currentTime + place * NOTE_SECONDS;
    const [note, volume] = [new OscillatorNode(speaker, { type: "triangle", frequency }), new GainNode(speaker)];
    volume.gain.setValueAtTime(0.25, at).exponentialRampToValueAtTime(0.001, at + 3 * NOTE_SECONDS);
    note.connect(volume).connect(speaker.destination);
    note.start(at);
    note.stop(at + 3 * NOTE_SECONDS);
  }
}

/** @type {Follower} */
export function followWithChimes(player, signal) {
  /** How each match last stood for me. @type {Map<string, string>} */
  const stages = new Map();

  /** @param {Summary | View} match */
  function tuneFor(match) {
    const stage = invitations.has(match.id) ? "invited" : waitsForMe(match) ? "turn" : match.status;
    const before = stages.get(match.id);
    stages.set(match.id, stage);
    // On one device it is always somebody's turn.
    if (stage === before || seatsOf(match, player).length > 1) return [];
    if (stage === "invited") return [TUNES.invited];
    if (match.status === "playing" && (before === "lobby" || before === "invited") && seatsOf(match, player).length) return [TUNES.started];
    return stage === "turn" ? [TUNES.turn] : [];
  }

  onNews((matches) => {
    const [tune] = matches.flatMap(tuneFor);
    // Every window hears of it.
    if (tune && inFront()) chime(tune);
  }, signal);
}

export function drawChimeSwitch() {
  /** @param {{target: HTMLInputElement}} event */
  function change({ target }) {
    keep("chimes", target.checked);
    wakeSpeaker();
    chime(TUNES.turn);
  }
  return html`<label class="tick"><input type="checkbox" .checked=${isOn()} @change=${change} />${t.alerts.chimes}</label>`;
}
