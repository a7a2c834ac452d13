export const plagaInEnglish = {
  pitch: "Grow a healthy garden, and set the pests on everyone else's.",
  kinds: { crop: "Crop", pest: "Pest", remedy: "Remedy", trick: "Trick" },
  compost: "Compost",
  gardenOf: (name = "") => `${name}'s garden`,
  choose: (name = "") => `Choose ${name}`,
  healthy: (count = 0, needed = 0) => `Healthy crops: ${count} of ${needed}`,
  willHarvest: (name = "") => `${name} will harvest next turn, unless someone stops it!`,
  youWillHarvest: "Hold on until your next turn, and the harvest is yours.",
  playOrCompost: "Tap a card to play it, or compost the ones you do not want.",
  playAnother: "You have another play. Tap a card.",
  unplayable: "It cannot be played now.",
  tapOwnCrop: "Tap a lit crop of yours.",
  tapRivalCrop: "Tap a rival's lit crop.",
  tapGarden: "Tap a rival's garden.",
  toCompost: "Compost…",
  chooseToCompost: "Tap one to three cards to compost. The last one ends on top.",
  compostThese: (count = 0) => `Throw ${count}`,
  howToPlay: (crops = 0, hand = 0) => [
    `You win if you have ${crops} healthy crops when your turn starts. So whoever gets there ` +
      "gives the rest of the table one round to spoil it.",
    `On your turn, play one card or throw one to three on the compost. Then you draw back up ` +
      `to ${hand} cards.`,
    "A garden has room for one of each crop. Pests go on your rivals' crops, and remedies on " +
      "your own. Each card shows the crops that it goes on.",
  ],
  cropStates: "The states of a crop",
  stateHelp: {
    bare: "Healthy, with nothing on it.",
    infested:
      "It does not count. A remedy cures it. A second pest uproots it, and the attacker keeps " +
      "it if that garden lacks one.",
    protected: "Healthy, with one loose remedy, which the next pest takes away.",
    greenhouse: "Healthy for good, with two remedies. Only swapping whole gardens moves it.",
  },
};

/** @type {typeof plagaInEnglish} */
export const plagaInSpanish = {
  pitch: "Cultiva un huerto sano y echa las plagas a los demás.",
  kinds: { crop: "Cultivo", pest: "Plaga", remedy: "Remedio", trick: "Truco" },
  compost: "Compost",
  gardenOf: (name = "") => `Huerto de ${name}`,
  choose: (name = "") => `Elegir a ${name}`,
  healthy: (count = 0, needed = 0) => `Cultivos sanos: ${count} de ${needed}`,
  willHarvest: (name = "") => `¡${name} cosecha en su próximo turno si nadie lo impide!`,
  youWillHarvest: "Aguanta hasta tu próximo turno y la cosecha es tuya.",
  playOrCompost: "Toca una carta para jugarla, o tira al compost las que no quieras.",
  playAnother: "Tienes otra jugada. Toca una carta.",
  unplayable: "Ahora no se puede jugar.",
  tapOwnCrop: "Toca un cultivo tuyo iluminado.",
  tapRivalCrop: "Toca un cultivo rival iluminado.",
  tapGarden: "Toca el huerto de un rival.",
  toCompost: "Tirar…",
  chooseToCompost: "Toca de una a tres cartas para el compost. La última queda arriba.",
  compostThese: (count = 0) => `Tirar ${count}`,
  howToPlay: (crops = 0, hand = 0) => [
    `Ganas si tienes ${crops} cultivos sanos al empezar tu turno. Así que quien llega le da una ` +
      "ronda al resto de la mesa para estropearlo.",
    `En tu turno, juega una carta o tira de una a tres al compost. Después robas hasta tener ` +
      `${hand} cartas.`,
    "En un huerto cabe un cultivo de cada clase. Las plagas van sobre los cultivos rivales y " +
      "los remedios sobre los tuyos. Cada carta muestra sobre cuáles va.",
  ],
  cropStates: "Los estados de un cultivo",
  stateHelp: {
    bare: "Sano, sin nada encima.",
    infested:
      "No cuenta. Un remedio lo cura. Una segunda plaga lo arranca, y quien ataca se lo queda " +
      "si le falta.",
    protected: "Sano, con un remedio suelto que se pierde con la próxima plaga.",
    greenhouse: "Sano para siempre, con dos remedios. Solo se mueve al cambiar huertos enteros.",
  },
};
