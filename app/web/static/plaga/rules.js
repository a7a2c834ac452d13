import { html } from "../core/page.js";
import { t, translated } from "../words/index.js";

/** @param {Schema["Plot"]["state"]} state @returns {Schema["Plot"]} */
const tomato = (state) => ({
  crop: "tomate",
  state,
  pest: state === "infested" ? "oruga" : null,
  remedies: state === "protected" ? ["remedio_tomate"] : [],
});

/** @param {import("./cards.js").Cards} cards */
export function drawRules(cards) {
  const { crop_states, crops_to_harvest, hand_size } = cards.catalog;
  return html`${t.plaga.howToPlay(crops_to_harvest, hand_size).map((text) => html`<p>${text}</p>`)}
    <h2>${t.plaga.cropStates}</h2>
    <ul class="glossary">
      ${crop_states.map(
        ({ id, name }) =>
          html`<li>
            <span class="plot ${id}">${cards.plotFace(tomato(id))}</span>
            <p><b>${translated(name)}</b> ${t.plaga.stateHelp[id]}</p>
          </li>`,
      )}
    </ul>
    <h2>${t.theCards}</h2>
    <ul class="glossary">
      ${cards.catalog.cards.map(
        ({ id, copies }) =>
          html`<li>
            <span class=${cards.look(id)} aria-hidden="true">${cards.face(id)}</span>
            <p><b>${cards.name(id)} ×${copies}</b> ${cards.help(id)}</p>
          </li>`,
      )}
    </ul>`;
}
