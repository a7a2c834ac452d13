// Finding a player, and what can be done about one.
import { Mistake } from "../core/actions.js";
import { confirmed } from "../core/confirming.js";
import { form, shareable, submitButton } from "../core/controls.js";
import { go, html, nothing, reopen } from "../core/page.js";
import { SERVER } from "../core/server.js";
import { ask } from "./api.js";
import { matchTable } from "./matches.js";
import {
  bad,
  code,
  facts,
  field,
  openList,
  panel,
  playerLink,
  screen,
  table,
  theirs,
  typed,
  when,
} from "./parts.js";
import { w } from "./words.js";

/** @typedef {Schema["Account"]} Account */

const PLAYERS = "/v1/admin/players";

/** @param {string} [words] */
export async function openPlayers(words = "") {
  const list = await openList(PLAYERS, { q: words });

  /** @param {FormData} fields */
  const find = (fields) => go(`/players/${encodeURIComponent(typed(fields, "q"))}`);

  /** @param {FormData} fields */
  async function admit(fields) {
    const body = { name: typed(fields, "name"), external_id: typed(fields, "external_id") || null };
    go(`/player/${(await ask("POST", PLAYERS, { body })).id}`);
  }

  function draw() {
    const newcomer = [field(w().name, "name"), field(w().externalId, "external_id")];
    const controls = [
      field(w().nameOrId, "q", words),
      submitButton(w().find),
      confirmed(w().newPlayer, newcomer, admit),
    ];
    const found = table([w().name, "id", w().created], list.items.map(rowOf));
    return panel("", [form("row", find, controls), found, list.more()]);
  }

  return screen(() => w().players, draw);
}

/** @param {Account} player @returns {Drawing[]} */
const rowOf = ({ id, name, banned, created_at }) => [
  [playerLink(id, theirs(name)), " ", banned ? bad(w().banned) : nothing],
  code(id),
  when(created_at),
];

/** @param {string} [id] */
export async function openPlayer(id = "") {
  /** @type {Schema["AccountPage"]} */
  const { items } = await ask("GET", PLAYERS, { q: id });
  const player = items.find((each) => each.id === id);
  if (!player) throw new Mistake(w().noSuchPlayer);
  const matches = await openList("/v1/admin/matches", { player_id: id });
  /** @type {Schema["Link"] | null} */
  let link = null;

  const makeLink = async () => (link = await ask("POST", `${PLAYERS}/{id}/links`, { id }));

  /** @returns {Drawing} */
  const drawAccount = () => [
    facts([
      ["id", code(id)],
      [w().externalId, player.external_id && theirs(player.external_id)],
      [w().created, when(player.created_at)],
      [w().status, player.banned ? bad(w().banned) : null],
    ]),
    drawActions(player, makeLink),
    link ? shareable(w().linkMade(link.code), `${SERVER}#/link/${link.code}`) : nothing,
  ];

  return screen(
    () => player.name,
    () => [
      panel("", drawAccount()),
      panel(w().matches, [matchTable(matches.items), matches.more()]),
    ],
  );
}

/** @param {string} id @param {Schema["AccountChange"]} body */
const change = (id, body) => ask("PATCH", `${PLAYERS}/{id}`, { id, body }).then(reopen);

/** @param {string} name @param {string} question */
const about = (name, question) => html`<p><b>${theirs(name)}</b></p><p>${question}</p>`;

/** @param {Pick<Account, "id" | "name" | "banned">} player */
export const drawBan = ({ id, name, banned }) =>
  confirmed(banned ? w().unban : w().ban, about(name, banned ? w().unbanQuestion : w().banQuestion), () => change(id, { banned: !banned }), { about: id });

/** @param {Account} player @param {() => unknown} makeLink */
function drawActions(player, makeLink) {
  const { id, name } = player;
  const erase = () => ask("DELETE", `${PLAYERS}/{id}`, { id }).then(() => go("/players"));
  const renaming = [about(name, w().renameQuestion), field(w().name, "name", name)];
  return html`<div class="row">
    ${confirmed(w().rename, renaming, (fields) => change(id, { name: typed(fields, "name") }))}
    ${confirmed(w().makeLink, about(name, w().linkQuestion), makeLink)} ${drawBan(player)}
    ${confirmed(w().erase, about(name, w().eraseQuestion), erase, { kind: "button danger" })}
  </div>`;
}
