export const meInEnglish = {
  title: "Me",
  save: "Save",
  saved: "Saved. Matches that you are already in keep the name that you had.",
  aboutTheName: "Others see this name in the matches that you join from now on.",
  devices: "My devices",
  thisDevice: "This device",
  otherDevice: "Another device",
  byOperator: "Let in by the operator",
  since: (date = "") => `since ${date}`,
  signOut: "Sign out",
  onAnotherDevice: "Continue on another device",
  yourCode: "Your code",
  scanOrType:
    "Scan this with the other device, or open “Me” there and type the code. It works once, " +
    "for ten minutes. Whoever has it can play as you.",
  qr: "QR code of the link",
  linkCode: "Code for the other device",
  newRecoveryCode: "Make a recovery code",
  aboutRecovery: "Without one, losing this browser's data loses your matches. A new one ends the last.",
  recoveryCode: "Recovery code",
  keepItSafe: "Write it down now: it is not shown again. It works once, under “Me” on any device.",
  playedElsewhere: "Played somewhere else?",
  codeFromElsewhere: "Device or recovery code",
  typeACode: "Type a code",
  others: "Also in this browser",
  continueAs: (name = "") => `Continue as ${name}`,
  youAreAnother: (name = "") => `Here you are ${name}, whose matches will stay in this browser too.`,
  stay: (name = "") => `Stay ${name}`,
  erase: "Erase me",
  sureToErase:
    "You resign the matches that you are in and lose your ratings, and your name leaves every " +
    "match that you have played. There is no way back.",
  yesErase: "Yes, erase me",
};

/** @type {typeof meInEnglish} */
export const meInSpanish = {
  title: "Yo",
  save: "Guardar",
  saved: "Guardado. Las partidas en las que ya estás conservan el nombre que tenías.",
  aboutTheName: "Los demás verán este nombre en las partidas en las que entres desde ahora.",
  devices: "Mis dispositivos",
  thisDevice: "Este dispositivo",
  otherDevice: "Otro dispositivo",
  byOperator: "Acceso dado por el operador",
  since: (date = "") => `desde el ${date}`,
  signOut: "Desconectar",
  onAnotherDevice: "Seguir en otro dispositivo",
  yourCode: "Tu código",
  scanOrType:
    "Escanéalo con el otro dispositivo, o abre allí «Yo» y escribe el código. Sirve una vez, " +
    "durante diez minutos. Quien lo tenga puede jugar en tu nombre.",
  qr: "Código QR del enlace",
  linkCode: "Código para el otro dispositivo",
  newRecoveryCode: "Crear un código de recuperación",
  aboutRecovery:
    "Sin él, si se borran los datos de este navegador pierdes tus partidas. Uno nuevo anula el anterior.",
  recoveryCode: "Código de recuperación",
  keepItSafe: "Apúntalo ahora: no se vuelve a mostrar. Sirve una vez, en «Yo», en cualquier dispositivo.",
  playedElsewhere: "¿Ya jugabas en otro sitio?",
  codeFromElsewhere: "Código de dispositivo o de recuperación",
  typeACode: "Escribir un código",
  others: "También en este navegador",
  continueAs: (name = "") => `Seguir como ${name}`,
  youAreAnother: (name = "") => `Aquí eres ${name}, cuyas partidas seguirán también en este navegador.`,
  stay: (name = "") => `Quedarme como ${name}`,
  erase: "Borrarme",
  sureToErase:
    "Te rindes en las partidas en curso, pierdes tus puntuaciones y tu nombre desaparece de " +
    "todas las que has jugado. No hay vuelta atrás.",
  yesErase: "Sí, borrarme",
};
