import { html, nothing } from "../core/page.js";
import { t, translated } from "../words/index.js";

/** @param {import("./cards.js").Cards} cards @param {{name: string}[]} expansions */
export function drawRules(cards, expansions = []) {
  const { catalog, deck } = cards;
  return html`${t.cazador.howToPlay.map((text) => html`<p>${text}</p>`)}
    <ul>
      ${Object.entries(catalog.answers).map(
        ([attack, answer]) =>
          html`<li>${t.cazador.isMetWith(cards.statName(attack), cards.statName(answer))}</li>`,
      )}
    </ul>
    <h2>${t.deck}: <bdi>${deck.name}</bdi>${expansions.map(({ name }) => html` + <bdi>${name}</bdi>`)}</h2>
    ${deck.name === catalog.deck.name ? html`<p>${translated(catalog.notice)}</p>` : nothing}
    <ul class="glossary">
      ${deck.rompepelotas.map(
        ({ id, functions }) =>
          html`<li>
            ${cards.small(id)}
            <div>${functions.map((use) => html`<p class="function">${cards.help(use)}</p>`)}</div>
          </li>`,
      )}
    </ul>
    <ul class="spread">
      ${deck.characters.map((character) => html`<li>${cards.character(character)}</li>`)}
    </ul>`;
}
