// A browser has six connections to a host for all its windows. So only the window that was used
// last, the one in front, holds streams open.

const others = new BroadcastChannel("tapete.front");
/** When this window came to the front, or 0 if it is not there. */
let since = 0;

export const inFront = () => since > 0;

/** @param {number} time */
function setSince(time) {
  since = time;
  dispatchEvent(new Event("frontchange"));
}

function comeToFront() {
  if (since || document.hidden) return;
  setSince(Date.now() + Math.random());
  others.postMessage(since);
}

function leaveFront() {
  if (!since) return;
  setSince(0);
  others.postMessage(0);
}

others.addEventListener("message", ({ data: theirs }) => {
  if (!theirs) comeToFront();
  else if (since && theirs > since) setSince(0);
});
for (const use of ["pageshow", "focus", "pointerdown", "keydown"]) addEventListener(use, comeToFront);
document.addEventListener("visibilitychange", comeToFront);
addEventListener("pagehide", leaveFront);
comeToFront();
