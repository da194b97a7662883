// The phone's camera, as JPEGs that keep one orientation.

const ANGLE_KEY = "unoref.camera-angle";
const LENS_KEY = "unoref.lens";
const STUCK_MS = 5000;

// On an iPad, `screen.orientation.angle` runs the other way round. The older property is the same on every device.
const screenAngle = () => window.orientation ?? screen.orientation?.angle ?? 0;

export class Picture {
  #video;
  #canvas = document.createElement("canvas");
  #sentTime = -1;
  #movedAt = 0;

  constructor(video) {
    this.#video = video;
    document.addEventListener("visibilitychange", () => (this.#movedAt = performance.now()));
  }

  get #track() {
    return this.#video.srcObject?.getVideoTracks()[0];
  }

  /**
   * A lock or a call mutes the camera and pauses its picture, and that same camera is resumed: an iPhone would ask
   * again, and wait for a tap, before it opened another. Only one that has ended or is stuck is opened again.
   */
  async keepLive() {
    const isOpen = this.#track?.readyState === "live";
    if (isOpen && (this.#track.muted || this.#video.paused)) {
      this.#video.play().catch(() => {}); // refused while a call goes on, and asked for again at the next frame
      this.#movedAt = performance.now();
    } else if (!isOpen || this.#isStuck) await this.#open();
  }

  get #isStuck() {
    return this.#video.currentTime === this.#sentTime && performance.now() - this.#movedAt > STUCK_MS;
  }

  async #open() {
    this.#track?.stop();
    const lens = localStorage.getItem(LENS_KEY);
    const which = lens ? { deviceId: { exact: lens } } : { facingMode: "environment" };
    const video = { ...which, resizeMode: "none", width: { ideal: 1280 }, height: { ideal: 720 } };
    try {
      this.#video.srcObject = await navigator.mediaDevices.getUserMedia({ video });
    } catch (error) {
      if (error.name !== "NotAllowedError") localStorage.removeItem(LENS_KEY); // the next try takes the usual lens
      throw error;
    }
    await this.#video.play();
    this.#movedAt = performance.now();
  }

  /** The ids of the cameras that do not face the user. */
  async lenses() {
    const facesUser = (device) => device.getCapabilities?.().facingMode?.includes("user");
    const devices = await navigator.mediaDevices.enumerateDevices();
    return devices.filter((device) => device.kind === "videoinput" && !facesUser(device)).map(({ deviceId }) => deviceId);
  }

  /** Some phones open their ultra-wide lens first, in which the pieces are too small. The choice is remembered. */
  async switchLens() {
    const lenses = await this.lenses();
    const inUse = localStorage.getItem(LENS_KEY) ?? this.#track?.getSettings().deviceId;
    localStorage.setItem(LENS_KEY, lenses[(lenses.indexOf(inUse) + 1) % lenses.length]);
    this.#track?.stop();
  }

  /** The way that the phone is turned now becomes the way up. */
  takeUpright() {
    localStorage.setItem(ANGLE_KEY, screenAngle());
  }

  /** Null if there is no new frame. A phone that lies flat turns its screen at a nudge, so that turn is undone here. */
  jpeg({ side, quality }) {
    const { videoWidth, videoHeight, currentTime } = this.#video;
    const isStopped = currentTime === this.#sentTime || this.#track?.muted || !this.#video.srcObject?.active;
    if (!videoWidth || isStopped) return null;
    [this.#sentTime, this.#movedAt] = [currentTime, performance.now()];
    const turn = screenAngle() - (localStorage.getItem(ANGLE_KEY) ?? screenAngle());
    const scale = Math.min(1, side / Math.max(videoWidth, videoHeight));
    const [width, height] = [videoWidth, videoHeight].map((length) => Math.round(length * scale));
    const canvas = this.#canvas;
    const [across, down] = turn % 180 ? [height, width] : [width, height];
    if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
    const context = canvas.getContext("2d");
    context.setTransform(new DOMMatrix().translate(across / 2, down / 2).rotate(turn));
    context.drawImage(this.#video, -width / 2, -height / 2, width, height);
    // Chromium's `toBlob` waits until the page is idle, which on a busy phone can take seconds.
    const bytes = atob(canvas.toDataURL("image/jpeg", quality).split(",")[1]);
    return new Uint8Array(bytes.length).map((_, at) => bytes.charCodeAt(at));
  }
}
