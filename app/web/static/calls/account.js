// What has become of my player, or of my way back in.
import { link } from "../core/controls.js";
import { plainName } from "../core/names.js";
import { banned } from "../me/news.js";
import { currentPlayer, lostPlayer, nameOnRecord } from "../me/players.js";
import { t } from "../words/index.js";
import { toldOf } from "./told.js";

/** @param {string} text */
const toMe = (text) => link(text, "/me", "button primary");

/** @returns {Call[]} */
export function accountCalls() {
  const [player, lost] = [currentPlayer(), lostPlayer()];
  if (lost) {
    const name = nameOnRecord(lost);
    if (name === undefined) return [];
    if (name === null) return [{ subject: "account", stage: `erased ${lost}`, text: t.calls.erased }];
    return [{ subject: "account", stage: `out ${lost}`, text: t.calls.signedOut(plainName(name)), ways: toMe(t.me.typeACode) }];
  }
  return player && banned ? [{ subject: "account", stage: "banned", text: t.me.banned(plainName(player.name)) }] : [];
}

/** @param {Drawing} [ways] @returns {Call[]} */
export const recoveryCalls = (ways = toMe(t.calls.makeANewOne)) =>
  toldOf("recovery") === "ended" && !banned ? [{ subject: "recovery", stage: "seen", text: t.calls.recoveryCodeEnded, ways }] : [];
