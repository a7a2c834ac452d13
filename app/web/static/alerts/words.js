export const alertsInEnglish = {
  title: "Alerts",
  chimes: "Sound and vibration for my turn, a start and an invitation",
  notifyMe: "Notify me when it is my turn",
  why: "This device can tell you of a turn, a start, an invitation or a deadline, even with Tapete closed. Your browser will ask you first. No notification shows a card.",
  areOn: "This device notifies you, even with Tapete closed. A turn is told once it has waited a little.",
  yes: "Yes, notify me",
  notNow: "Not now",
  stop: "Stop notifications",
  notAllowed: "The browser does not let Tapete notify you. You can allow it in the site's settings.",
  noService: "The browser could not set notifications up. A private window has none.",
  installFirst: "For notifications on an iPhone or iPad, tap Share and “Add to Home Screen”. Open Tapete from there, and come in with a code from “Me”.",
  needsHttps: "Notifications need an address that starts with https.",
};

/** @type {typeof alertsInEnglish} */
export const alertsInSpanish = {
  title: "Avisos",
  chimes: "Sonido y vibración cuando me toca, empieza una partida o me invitan",
  notifyMe: "Avisarme cuando me toque",
  why: "Este dispositivo puede avisarte de un turno, un comienzo, una invitación o un plazo, aun con Tapete cerrado. El navegador te pedirá permiso. Ningún aviso muestra cartas.",
  areOn: "Este dispositivo te avisa, aun con Tapete cerrado. Un turno se avisa cuando lleva un rato esperando.",
  yes: "Sí, avísame",
  notNow: "Ahora no",
  stop: "Dejar de avisarme",
  notAllowed: "El navegador no deja que Tapete te avise. Puedes permitirlo en los ajustes del sitio.",
  noService: "El navegador no pudo activar los avisos. En una ventana privada no hay.",
  installFirst: "Para tener avisos en un iPhone o un iPad, toca Compartir y «Añadir a pantalla de inicio». Abre Tapete desde allí y entra con un código de «Yo».",
  needsHttps: "Los avisos necesitan una dirección que empiece por https.",
};
