// What each screen chooses for itself. The host's machine speaks, and phones keep quiet until asked.

const isHost = "host" in document.body.dataset;
const SPOKEN = { turns: isHost, fouls: isHost, uno: isHost, scores: isHost };
const DEFAULTS = { ...SPOKEN, hints: false, pictures: false, theme: "auto", me: "", place: "" };

export function prefers(name) {
  const stored = localStorage.getItem(`unoref.${name}`) ?? `${DEFAULTS[name]}`;
  return typeof DEFAULTS[name] === "boolean" ? stored === "true" : stored;
}

export function prefer(name, value) {
  localStorage.setItem(`unoref.${name}`, value);
  dispatchEvent(new Event("storage")); // the browser tells only the other tabs
}
