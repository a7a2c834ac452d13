// A small game with hidden hands that stores and sends what a match of PLAGA does: 70 cards with
// ids as long, hands of three, gardens and a face-up compost. Its rules are far cheaper, and a
// match ends after the number of moves that it is given.

import { INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";

const KINDS = [
  { kind: "crop", copies: 22, ids: ["tomato", "aubergine", "maize", "broccoli", "mutant"] },
  { kind: "pest", copies: 14, ids: ["slug", "weevil", "blackbird", "greenfly", "locust"] },
  { kind: "remedy", copies: 18, ids: ["remedy_of_nettles", "remedy_of_garlic"] },
  { kind: "trick", copies: 16, ids: ["wheelbarrow", "cloudburst", "catapult", "ladybirds"] },
];
const CARDS = KINDS.flatMap(({ copies, ids }) =>
  Array.from({ length: copies }, (_, copy) => ids[copy % ids.length]),
);
const KIND_OF = new Map(KINDS.flatMap(({ kind, ids }) => ids.map((id) => [id, kind])));

function setup({ ctx, random }, { moves }) {
  const deck = random.Shuffle(CARDS);
  const hands = ctx.playOrder.map(() => deck.splice(0, 3));
  return { deck, hands, gardens: hands.map(() => []), compost: [], movesLeft: moves };
}

/** Puts the card in a garden if there is a place for it. */
function land(G, card, seat, rival) {
  const kind = KIND_OF.get(card);
  const garden = G.gardens[kind === "pest" ? rival : seat];
  if (kind === "trick") return false;
  if (kind === "crop") {
    if (garden.some(({ crop }) => crop === card)) return false;
    garden.push({ crop: card, state: "bare", pest: null, remedies: [] });
    return true;
  }
  const plot = garden.find(({ state }) => state === "bare");
  if (!plot) return false;
  if (kind === "pest") Object.assign(plot, { state: "infested", pest: card });
  else Object.assign(plot, { state: "protected", remedies: [card] });
  return true;
}

function play({ G, playerID, random }, position, rival) {
  const hand = G.hands[playerID];
  if (!(position in hand) || !(rival in G.gardens)) return INVALID_MOVE;
  const [card] = hand.splice(position, 1);
  if (!land(G, card, playerID, rival)) G.compost.push(card);
  if (G.deck.length === 0) [G.deck, G.compost] = [random.Shuffle(G.compost), []];
  hand.push(G.deck.pop());
  G.movesLeft -= 1;
}

function playerView({ G, playerID }) {
  return {
    deck: G.deck.length,
    compost: G.compost,
    hand: G.hands[playerID] ?? null,
    seats: G.hands.map((hand, seat) => ({ cards: hand.length, garden: G.gardens[seat] })),
  };
}

export const allotment = {
  name: "allotment",
  setup,
  moves: { play: { move: play, client: false } },
  turn: { maxMoves: 1 },
  endIf: ({ G, ctx }) => (G.movesLeft === 0 ? { winner: ctx.currentPlayer } : undefined),
  playerView,
  disableUndo: true,
  // Working out four patches costs far more than sending four whole views.
  deltaState: false,
};
