import { button, heading, link } from "../core/controls.js";
import { namesApart } from "../core/names.js";
import { html, nothing } from "../core/page.js";
import { as } from "../core/server.js";
import { isOver } from "../match/headline.js";
import { drawInvitation } from "../me/invitations.js";
import { invitations, myMatches, waitsForMe } from "../me/news.js";
import { knownPlayers, seatedPlayer, unlessForgotten } from "../me/players.js";
import { t } from "../words/index.js";
import { drawMatches, timeOf } from "./match-list.js";

const RIVALS_SHOWN = 8;
const ERASED = "00000000-";

/** @type {FetchScreen} */
export async function openMyMatches() {
  /** The stream brings every match that is not over, and pages bring the rest. @type {Summary[]} */
  const paged = [];
  /** The players with pages left to read. @type {Map<Player, string | null>} */
  const cursors = new Map(knownPlayers().map((player) => [player, null]));

  async function readMore() {
    for (const [player, cursor] of [...cursors]) {
      const ask = () => as(player).request("GET", "/v1/players/me/matches", { cursor });
      const page = await unlessForgotten(player, ask);
      paged.push(...(page?.items ?? []));
      if (page?.next) cursors.set(player, page.next);
      else cursors.delete(player);
    }
  }

  function latest() {
    const versions = [...myMatches.values(), ...paged].sort((a, b) => a.version - b.version);
    const matches = [...new Map(versions.map((match) => [match.id, match])).values()];
    return matches.filter(seatedPlayer).sort((a, b) => timeOf(b).localeCompare(timeOf(a)));
  }

  function draw() {
    const matches = latest();
    const underWay = matches.filter((match) => !isOver(match) && !waitsForMe(match));
    return html`<section class="paper narrow">
      ${heading(t.myMatches)} ${[...invitations.values()].map(drawInvitation)}
      ${drawMatches(t.yourTurn, matches.filter(waitsForMe))} ${drawMatches(t.underWay, underWay)}
      ${matches.length ? nothing : html`<p>${t.noMatches}</p>`}
      ${link(t.newMatch, "/", "button primary")} ${drawRivals(matches)}
      ${drawMatches(t.over, matches.filter(isOver))}
      ${cursors.size ? button(t.more, readMore) : nothing}
    </section>`;
  }

  await readMore();
  return { title: () => t.myMatches, hushes: () => true, draw };
}

/** @param {(Summary | View)[]} matches the latest first */
function drawRivals(matches) {
  const known = new Set(knownPlayers().map(({ id }) => id));
  const rivals = [];
  for (const { player_id, name } of matches.flatMap(({ seats, started_at }) => (started_at ? seats : []))) {
    if (!player_id || player_id.startsWith(ERASED) || known.has(player_id)) continue;
    known.add(player_id);
    if (rivals.length < RIVALS_SHOWN) rivals.push({ player_id, name });
  }
  if (!rivals.length) return nothing;
  const names = namesApart(rivals);
  return html`<h2>${t.challengeSomeone}</h2>
    <div class="row rivals-met">
      ${rivals.map(({ player_id }, at) => link(names[at], `/player/${player_id}`))}
    </div>`;
}
