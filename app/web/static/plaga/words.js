/** @param {Language} language @param {string[]} names */
const either = (language, names) => new Intl.ListFormat(language, { type: "disjunction" }).format(names);

/** @param {string} locale @param {string[]} names */
const all = (locale, names) => new Intl.ListFormat(locale).format(names);

/** @typedef {Record<string, (goesOn: string[]) => string>} ByKind */

export const plagaInEnglish = {
  pitch: "Grow a healthy garden, and set the pests on everyone else's.",
  kinds: { crop: "Crop", pest: "Pest", remedy: "Remedy", trick: "Trick" },
  compost: "Compost",
  gardenOf: (name = "") => `${name}'s garden`,
  choose: (name = "") => `Choose ${name}`,
  healthy: (count = 0, needed = 0) => `Healthy crops: ${count} of ${needed}`,
  willHarvest: (names = [""]) => `${all("en-GB", names)} will harvest next turn, unless someone stops it!`,
  youWillHarvest: "Hold on until your next turn, and the harvest is yours.",
  playOrCompost: "Tap a card to play it, or compost the ones you do not want.",
  playAnother: "You have another play. Tap a card.",
  timeoutMove: "composts one of your cards",
  unplayable: "It cannot be played now.",
  whyIdle: /** @type {ByKind} */ ({
    crop: () => "You already grow this crop.",
    pest: (crops) => `No rival has ${either("en", crops) || "a crop"} outside a greenhouse.`,
    remedy: (crops) => `You have no ${either("en", crops) || "crop"} outside a greenhouse.`,
  }),
  whyTrickIsIdle: /** @type {Record<string, string>} */ ({
    urraca: "No rival has a loose remedy that fits a crop of yours.",
    rebrote: "The compost has no crop that you lack.",
    chaparron: "Nobody has a loose remedy.",
    mariquitas: "You have no pests.",
    trueque: "No two crops can change places.",
    cambio_de_huerto: "Every garden is empty.",
    carretilla: "No rival has an unprotected crop that you lack.",
    tirachinas: "You have no pest that goes on a rival's crop.",
  }),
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
  pitch: "Cultiva un huerto sano y echa los bichos a los demás.",
  kinds: { crop: "Hortaliza", pest: "Bicho", remedy: "Remedio", trick: "Truco" },
  compost: "Compost",
  gardenOf: (name = "") => `Huerto de ${name}`,
  choose: (name = "") => `Elegir a ${name}`,
  healthy: (count = 0, needed = 0) => `Hortalizas sanas: ${count} de ${needed}`,
  willHarvest: (names = [""]) =>
    `¡${all("es", names)} ${names.length > 1 ? "cosechan" : "cosecha"} en su próximo turno si nadie lo impide!`,
  youWillHarvest: "Aguanta hasta tu próximo turno y la cosecha es tuya.",
  playOrCompost: "Toca una carta para jugarla, o tira al compost las que no quieras.",
  playAnother: "Tienes otra jugada. Toca una carta.",
  timeoutMove: "tira al compost una carta tuya",
  unplayable: "Ahora no se puede jugar.",
  whyIdle: {
    crop: () => "Ya tienes esta hortaliza.",
    pest: (crops) => `Ningún rival tiene ${either("es", crops) || "hortalizas"} fuera de un invernadero.`,
    remedy: (crops) => `No tienes ${either("es", crops) || "hortalizas"} fuera de un invernadero.`,
  },
  whyTrickIsIdle: {
    urraca: "Ningún rival tiene un remedio suelto que sirva a una hortaliza tuya.",
    rebrote: "En el compost no hay ninguna hortaliza que te falte.",
    chaparron: "Nadie tiene un remedio suelto.",
    mariquitas: "No tienes bichos.",
    trueque: "No hay dos hortalizas que se puedan cambiar.",
    cambio_de_huerto: "Todos los huertos están vacíos.",
    carretilla: "Ningún rival tiene sin proteger una hortaliza que te falte.",
    tirachinas: "No tienes ningún bicho que vaya sobre una hortaliza rival.",
  },
  tapOwnCrop: "Toca una hortaliza tuya iluminada.",
  tapRivalCrop: "Toca una hortaliza rival iluminada.",
  tapGarden: "Toca el huerto de un rival.",
  toCompost: "Tirar…",
  chooseToCompost: "Toca de una a tres cartas para el compost. La última queda arriba.",
  compostThese: (count = 0) => `Tirar ${count}`,
  howToPlay: (crops = 0, hand = 0) => [
    `Ganas si tienes ${crops} hortalizas sanas al empezar tu turno. Así que quien llega le da una ` +
      "ronda al resto de la mesa para estropearlo.",
    `En tu turno, juega una carta o tira de una a tres al compost. Después robas hasta tener ` +
      `${hand} cartas.`,
    "En un huerto cabe una hortaliza de cada clase. Los bichos van sobre las hortalizas rivales y " +
      "los remedios sobre las tuyas. Cada carta muestra sobre cuáles va.",
  ],
  cropStates: "Los estados de una hortaliza",
  stateHelp: {
    bare: "Cuenta para la cosecha, y no tiene nada encima.",
    infested:
      "No cuenta. Un remedio la cura. Un segundo bicho la arranca, y quien ataca se la queda " +
      "si le falta.",
    protected: "Sana, con un remedio suelto que se pierde con el próximo bicho.",
    greenhouse: "Sana para siempre, con dos remedios. Solo se mueve al cambiar huertos enteros.",
  },
};
