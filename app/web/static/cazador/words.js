/** @typedef {{name: string, power: number}} Contender */

export const cazadorInEnglish = {
  pitch: "A dice duel between the toughest characters in the neighbourhood.",
  rompepelotas: "Rompepelotas",
  attacks: "Attacks",
  defends: "Defends",
  won: "Wins",
  lost: "Out",
  pile: "Pile",
  defeats: "Beaten",
  inHand: "Hand",
  defeated: "Defeated",
  discards: "Discards",
  dice: (faces = "", best = 0) => `Dice: ${faces}. The best is ${best}`,
  diceAgainst: (own = 0, rival = 0) => `${own} against ${rival}`,
  defend: "Roll the defence",
  pass: "Let the dice stand",
  toDo: {
    attack: "Choose your attack. Each side rolls that many dice.",
    defend: "Roll your dice, or use a ROMPEPELOTAS first.",
    respond: "Let the dice stand, or use a ROMPEPELOTAS.",
  },
  mayInterrupt: "You can use a ROMPEPELOTAS without waiting for your turn.",
  rivalsMove: "Waiting for your rival.",
  whomToRescue: "Who comes back?",
  /** @param {Contender} winner @param {Contender} loser */
  beats: (winner, loser) => `${winner.name} beats ${loser.name}, ${winner.power} to ${loser.power}`,
  tie: "A tie: both go back to their piles",
  truce: "A truce: both go back to their piles",
  ownDeck: "Your own deck (optional)",
  withoutAFile: (deck = "") => `Without a file you play with ours, ${deck}.`,
  downloadDeck: "Download it as a model",
  expansions: "Expansions (optional)",
  aboutExpansions: "Files like a deck's, with characters, ROMPEPELOTAS or both to add to it. You can pick several.",
  notAnExpansion: (file = "") => `${file} is not an expansion: it must be a JSON file like our model.`,
  notADeck: (file = "") => `${file} is not a deck: it must be a JSON file like our model.`,
  notUtf8: (file = "") => `${file} must be saved as UTF-8.`,
  pickItAgain: (file = "") => `${file} has changed, and the browser needs you to pick it again.`,
  isMetWith: (attack = "", answer = "") => `${attack} is met with ${answer}.`,
  howToPlay: [
    "Each player has a face-down pile of characters. Whoever runs out of them loses.",
    "In a duel, both turn up their top card. The attacker picks a value, each fighter rolls as " +
      "many dice as it has, and the best single die wins. The loser is out and the winner goes " +
      "under its pile; on a tie, both do. Then the other player attacks.",
    "Every second character that you beat earns you a ROMPEPELOTAS. Use it once, for either of " +
      "its two functions, even when it is not your turn.",
  ],
};

/** @type {typeof cazadorInEnglish} */
export const cazadorInSpanish = {
  pitch: "Un duelo de dados entre los personajes más bravos del barrio.",
  rompepelotas: "Rompepelotas",
  attacks: "Ataca",
  defends: "Defiende",
  won: "Gana",
  lost: "Fuera",
  pile: "Pila",
  defeats: "Vencidos",
  inHand: "Mano",
  defeated: "Derrotados",
  discards: "Descartes",
  dice: (faces = "", best = 0) => `Dados: ${faces}. El mejor es ${best}`,
  diceAgainst: (own = 0, rival = 0) => `${own} contra ${rival}`,
  defend: "Tirar la defensa",
  pass: "Dejar los dados así",
  toDo: {
    attack: "Elige tu ataque. Cada lado tira esa cantidad de dados.",
    defend: "Tira tus dados, o usa antes un ROMPEPELOTAS.",
    respond: "Deja los dados así, o usa un ROMPEPELOTAS.",
  },
  mayInterrupt: "Puedes usar un ROMPEPELOTAS sin esperar tu turno.",
  rivalsMove: "Esperando a tu rival.",
  whomToRescue: "¿Quién vuelve?",
  beats: (winner, loser) => `${winner.name} vence a ${loser.name}, ${winner.power} a ${loser.power}`,
  tie: "Empate: los dos vuelven a su pila",
  truce: "Tregua: los dos vuelven a su pila",
  ownDeck: "Tu propio mazo (opcional)",
  withoutAFile: (deck = "") => `Sin archivo juegas con el nuestro, ${deck}.`,
  downloadDeck: "Descárgalo como modelo",
  expansions: "Expansiones (opcional)",
  aboutExpansions: "Archivos como el de un mazo, con personajes, ROMPEPELOTAS o ambos para sumarle. Puedes elegir varios.",
  notAnExpansion: (file = "") => `${file} no es una expansión: debe ser un archivo JSON como nuestro modelo.`,
  notADeck: (file = "") => `${file} no es un mazo: debe ser un archivo JSON como nuestro modelo.`,
  notUtf8: (file = "") => `${file} debe guardarse en UTF-8.`,
  pickItAgain: (file = "") => `${file} ha cambiado, y el navegador necesita que lo elijas otra vez.`,
  isMetWith: (attack = "", answer = "") => `${attack} se responde con ${answer}.`,
  howToPlay: [
    "Cada jugador tiene una pila de personajes boca abajo. Pierde quien se queda sin ninguno.",
    "En un duelo, los dos descubren su carta de arriba. Quien ataca elige un valor, cada " +
      "luchador tira tantos dados como tiene, y gana el dado más alto. El vencido queda fuera y " +
      "el vencedor va debajo de su pila; si empatan, van los dos. Después ataca el otro jugador.",
    "Cada dos personajes que vences ganas un ROMPEPELOTAS. Se usa una sola vez, con cualquiera " +
      "de sus dos funciones, aunque no sea tu turno.",
  ],
};
