// Cards fly between the places of a table that have a `data-spot`. The table is already drawn as
// it now stands, so a flight that is cut short, or never made, hides nothing.
import { render } from "../vendor/lit-html.js";

const FLIGHT_MS = 550;
const STAGGER_MS = 160;
const MOST_FLIGHTS = 10;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Flight[]} flights */
export function fly(flights) {
  if (stillness.matches || document.hidden) return;
  flights.slice(0, MOST_FLIGHTS).forEach(({ from, to, face }, order) => {
    const [start, end] = [centreOf(from), centreOf(to)];
    if (!start || !end) return;
    const card = document.createElement("div");
    card.className = "flying";
    card.ariaHidden = "true";
    render(face, card);
    document.documentElement.append(card);
    const way = [
      { translate: start, scale: 0.7, opacity: 0 },
      { translate: start, scale: 1, opacity: 1, offset: 0.12 },
      { translate: end, scale: 0.9, opacity: 1, offset: 0.85 },
      { translate: end, scale: 0.6, opacity: 0 },
    ];
    const timing = { duration: FLIGHT_MS, delay: order * STAGGER_MS, easing: "ease-in-out" };
    card.animate(way, timing).onfinish = () => card.remove();
  });
}

/** @param {string} spot */
function centreOf(spot) {
  // A seat's own hand comes after the count beside its name.
  const box = [...document.querySelectorAll(`[data-spot="${spot}"]`)].at(-1)?.getBoundingClientRect();
  return box?.width ? `${box.x + box.width / 2}px ${box.y + box.height / 2}px` : null;
}
