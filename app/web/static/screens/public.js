import { heading, link } from "../core/controls.js";
import { html, nothing } from "../core/page.js";
import { every } from "../core/persistence.js";
import { as } from "../core/server.js";
import { games } from "../games.js";
import { t } from "../words/index.js";
import { drawMatches } from "./match-list.js";

const LOOK_AGAIN_MS = 5_000;

/** @param {Summary} lobby */
const hasRoom = ({ code, game, seats }) => code && seats.length < (games.find(({ id }) => id === game)?.max_seats ?? 0);

async function read() {
  const [lobbies, playing] = await Promise.all([
    as(null).request("GET", "/v1/matches", { status: "lobby" }),
    as(null).request("GET", "/v1/matches", { status: "playing" }),
  ]);
  return { rooms: lobbies.items.filter(hasRoom), playing: playing.items };
}

/** @type {FetchScreen} */
export async function openPublic() {
  let found = await read();
  every(LOOK_AGAIN_MS, async () => (found = await read()));
  return {
    title: () => t.publicTables,
    draw: () =>
      html`<section class="paper narrow">
        ${heading(t.publicTables)} ${drawMatches(t.roomsToJoin, found.rooms)}
        ${drawMatches(t.matchesToWatch, found.playing)}
        ${found.rooms.length ? nothing : html`<p>${t.noPublicRooms}</p>`}
        ${link(t.newMatch, "/", "button primary")}
      </section>`,
  };
}
