export const talkInEnglish = {
  title: "Messages",
  unread: (count = 0) => `Messages: ${count} unread`,
  hasNew: "New message",
  none: "No messages yet. Only those seated can read them, and the server's operator.",
  yours: "Your message",
  send: "Send",
  sending: "Sending…",
  quickly: "Quick phrases",
  // Each is sent as it is written here, so a changed one is no longer translated.
  phrases: ["Hello!", "Wait for me", "Ready", "Good luck!", "Nice move!", "Thanks!", "Good game!"],
  gone: (name = "") => `(left) ${name}`,
  tooOld: "This match ended too long ago for messages.",
  blockOrReport: (name = "") => `${name}: block or report`,
  blockThem: (name = "") => `Block ${name}…`,
  block: "Block",
  unblock: "Unblock",
  whatABlockDoes: "You get none of their messages or invitations, and are not paired with them as strangers. They are not told.",
  isBlocked: "Blocked. You get none of their messages or invitations.",
  blocked: "Blocked players",
  report: "Report",
  why: "Tell the operator of",
  reasons: ["Insults or harassment", "Spam", "An offensive name", "Cheating", "Something else"],
  details: "Details (optional)",
  reported: "Reported. The operator can read it, with this match's messages.",
};

/** @type {typeof talkInEnglish} */
export const talkInSpanish = {
  title: "Mensajes",
  unread: (count = 0) => `Mensajes: ${count} sin leer`,
  hasNew: "Mensaje nuevo",
  none: "Aún no hay mensajes. Solo los leen quienes están en la mesa, y el operador del servidor.",
  yours: "Tu mensaje",
  send: "Enviar",
  sending: "Enviando…",
  quickly: "Frases rápidas",
  phrases: ["¡Hola!", "Espérame", "Cuando quieras", "¡Suerte!", "¡Buena jugada!", "¡Gracias!", "¡Buena partida!"],
  gone: (name = "") => `(se fue) ${name}`,
  tooOld: "Esta partida terminó hace demasiado para dejar mensajes.",
  blockOrReport: (name = "") => `${name}: bloquear o denunciar`,
  blockThem: (name = "") => `Bloquear a ${name}…`,
  block: "Bloquear",
  unblock: "Desbloquear",
  whatABlockDoes: "No te llegan sus mensajes ni sus invitaciones, y no te toca como rival desconocido. No se le avisa.",
  isBlocked: "Bloqueo activo. No te llegan sus mensajes ni sus invitaciones.",
  blocked: "Jugadores bloqueados",
  report: "Denunciar",
  why: "Avisar al operador de",
  reasons: ["Insultos o acoso", "Spam", "Un nombre ofensivo", "Trampas", "Otra cosa"],
  details: "Detalles (opcional)",
  reported: "Denuncia enviada. El operador puede leerla, con los mensajes de esta partida.",
};

/** A quick phrase of any language becomes the reader's. @param {string} text @param {string[]} phrases */
export const inOwnWords = (text, phrases) =>
  phrases[Math.max(...[talkInEnglish, talkInSpanish].map((words) => words.phrases.indexOf(text)))] ?? text;
