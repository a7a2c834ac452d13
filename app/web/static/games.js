// The games that both the server and this client know. A new game adds one line to `FACES`.
import { cazador } from "./cazador/index.js";
import * as api from "./core/api.js";
import { Refusal } from "./core/http.js";
import { plaga } from "./plaga/index.js";

/** @type {Record<string, (catalog: never) => GameFace>} */
const FACES = { plaga, cazador };

/** @type {Game[]} */
export let games = [];

export async function loadGames() {
  if (games.length) return;
  games = (await api.games()).items.flatMap((game) => {
    // Each game has its own shape of catalogue, which its id vouches for.
    const face = FACES[game.id]?.(/** @type {never} */ (game.catalog));
    return face ? [{ ...game, ...face }] : [];
  });
}

/** @param {string} id */
export function gameCalled(id) {
  const game = games.find((known) => known.id === id);
  if (!game) throw new Refusal({ code: "game_not_found" });
  return game;
}
