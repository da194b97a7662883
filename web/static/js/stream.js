// The page's one event stream. Each event holds the whole of its subject, so a page that slept simply catches up.

const SILENCE_MS = 12000; // two heartbeats and more
const RETRY_MS = 1500;

/** `listeners` has a function for each event's name, and `online` is told when the server comes and goes. */
export function follow(listeners, online) {
  let source, timer;

  function reconnectIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(connect, ms);
  }

  function connect() {
    source?.close();
    source = new EventSource("/api/events");
    reconnectIn(SILENCE_MS);
    for (const name of ["heartbeat", ...Object.keys(listeners)]) {
      source.addEventListener(name, (event) => {
        reconnectIn(SILENCE_MS);
        online(true);
        listeners[name]?.(JSON.parse(event.data));
      });
    }
    source.addEventListener("error", () => {
      source.close();
      online(false);
      reconnectIn(RETRY_MS);
    });
  }

  // A browser allows six connections to a host, so a tab that nobody looks at gives its own up.
  function sleepOrWake() {
    if (!document.hidden) return connect();
    clearTimeout(timer);
    source?.close();
  }

  document.addEventListener("visibilitychange", sleepOrWake);
  sleepOrWake();
}
