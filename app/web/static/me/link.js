// Where a link code leads: `#/link/CODE`, which may go on with any other address of the client.
import { explain } from "../core/actions.js";
import { button, heading, impasse, link, toggle } from "../core/controls.js";
import { plainName } from "../core/names.js";
import { goInstead, html, readdress } from "../core/page.js";
import { Problem } from "../core/server.js";
import { t } from "../words/index.js";
import { redeem, signOut } from "./devices.js";
import { become, currentPlayer, knownPlayers } from "./players.js";

/** @type {FetchScreen} */
export async function openLink(code = "", ...rest) {
  const onward = `/${rest.join("/")}`;
  // Out of the history at once, and a reload goes on without it.
  readdress(`/link//${rest.join("/")}`);
  if (!code) return goInstead(onward);
  const player = await redeem(decodeURIComponent(code)).catch((error) => {
    if (error instanceof Problem) return error;
    throw error;
  });
  if (player instanceof Problem) {
    const ways = () => link(t.me.typeACode, "/me", "button primary");
    return { title: () => t.cannotOpen, draw: () => impasse(t.cannotOpen, explain(player), ways()) };
  }
  const accept = () => {
    become(player);
    goInstead(onward);
  };
  const stay = async () => {
    if (!knownPlayers().some(({ token }) => token === player.token)) await signOut(player);
    goInstead(onward);
  };
  const present = currentPlayer();
  if (!present || present.id === player.id) return accept();
  const [was, next] = [plainName(present.name), plainName(player.name)];
  return {
    title: () => t.me.continueAs(next),
    draw: () =>
      html`<section class="paper narrow">
        ${heading(t.me.continueAs(next))}
        <p>${t.me.youAreAnother(was)}</p>
        ${toggle(t.me.continueAs(next), accept, { kind: "button primary" })} ${button(t.me.stay(was), stay)}
      </section>`,
  };
}
