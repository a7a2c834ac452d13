export const plainInEnglish = {
  pitch: "A game that this server has added.",
  howToPlay: "The table shows all that you may know. On your turn, choose one of the moves below it.",
  table: "The table",
  moves: "Your moves",
  team: (number = 0) => `Team ${number}`,
  choose: "Choose your move.",
  mayInterrupt: "You can make these moves without waiting for your turn.",
  waiting: "Waiting for the others.",
};

/** @type {typeof plainInEnglish} */
export const plainInSpanish = {
  pitch: "Un juego que ha añadido este servidor.",
  howToPlay: "La mesa muestra todo lo que puedes saber. En tu turno, elige una de las jugadas de abajo.",
  table: "La mesa",
  moves: "Tus jugadas",
  team: (number = 0) => `Equipo ${number}`,
  choose: "Elige tu jugada.",
  mayInterrupt: "Puedes hacer estas jugadas sin esperar tu turno.",
  waiting: "Esperando a los demás.",
};
