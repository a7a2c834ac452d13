// Those whom my invitation still waits for. A view does not have them, and my list of matches does.
import { redraw } from "../core/page.js";
import { insist, shrug } from "../core/persistence.js";
import { as, nullIf } from "../core/server.js";

/** Gives those yet to answer, once they are known. @param {Sitting} sitting */
export function findInvitees(sitting) {
  /** @type {{player_id: string, name: string}[]} */
  let invited = [];
  const { view, player } = sitting;

  /** @param {Player} me */
  async function read(me) {
    const { items } = await as(me).request("GET", "/v1/players/me/matches", { status: "lobby", game: view.game, limit: 200 });
    const ids = items.find(({ id }) => id === view.id)?.invited ?? [];
    const profiles = ids.map((id) => as(null).request("GET", "/v1/players/{id}", { id }));
    const found = await Promise.all(profiles.map((each) => each.catch(nullIf("player_not_found"))));
    invited = found.flatMap((each) => (each ? { player_id: each.id, name: each.name } : []));
  }

  if (player && view.status === "lobby" && view.host === null) insist(() => read(player)).then(redraw, shrug);
  return () => invited.filter((each) => !sitting.view.seats.some(({ player_id }) => player_id === each.player_id));
}
