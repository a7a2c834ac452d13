// The server's games. One that has no face of its own in `FACES` gets the one for any game.
import { cazador } from "./cazador/index.js";
import { Problem, as } from "./core/server.js";
import { plaga } from "./plaga/index.js";
import { anyGame } from "./table/index.js";

/** @type {Map<string, (catalog: never) => GameFace>} */
const FACES = new Map(Object.entries({ plaga, cazador }));

/** @type {Game[]} */
export let games = [];

export async function loadGames() {
  if (games.length) return;
  games = (await as(null).request("GET", "/v1/games")).items.map((game) => {
    // Each game has its own shape of catalogue, which its id vouches for.
    const face = FACES.get(game.id)?.(/** @type {never} */ (game.catalog));
    return { ...game, ...(face ?? anyGame(game)) };
  });
}

/** The numbers of seats at which a game has rivals. @param {Game} game */
export const withCompany = (game) => game.seat_counts.filter((count) => count > 1);

/** Those that can be played against others. */
export const contests = () => games.filter((game) => withCompany(game).length);

/** @param {string} id */
export function gameCalled(id) {
  const game = games.find((known) => known.id === id);
  if (!game) throw new Problem({ code: "game_not_found" });
  return game;
}

/** Also of a game that the server no longer has. @param {string} id */
export const gameName = (id) => games.find((known) => known.id === id)?.name ?? id;
