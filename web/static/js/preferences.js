// What each screen chooses for itself. The host's machine speaks, and phones keep quiet until asked.

const isHost = "host" in document.body.dataset;
const DEFAULTS = { turns: isHost, fouls: isHost, uno: isHost, scores: isHost, hints: false };

export function prefers(name) {
  const stored = localStorage.getItem(`unoref.${name}`);
  return stored === null ? DEFAULTS[name] : stored === "true";
}

export const prefer = (name, value) => localStorage.setItem(`unoref.${name}`, value);
