// Keeps the screen on while a game is showing.

/** Browsers give a wake lock only to localhost and https. A phone on the home network stays awake for a video. */
export function stayAwake() {
  const hold = navigator.wakeLock ? () => navigator.wakeLock.request("screen") : blankVideoPlayer();
  const renew = () => document.hidden || hold().catch(() => {}); // refused on a low battery, or before a touch
  document.addEventListener("visibilitychange", renew);
  document.addEventListener("click", renew, { once: true });
  renew();
}

function blankVideoPlayer() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true, className: "awake" });
  video.setAttribute("aria-hidden", "true");
  video.srcObject = canvas.captureStream();
  setInterval(() => canvas.getContext("2d").fillRect(0, 0, 2, 2), 1000);
  document.body.append(video);
  return () => video.play();
}
