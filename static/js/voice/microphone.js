// The player's microphone: asked for, chosen, muted, measured, found again and let go.

import { store, stored } from "../shared/preferences.js";

/** @import { MicrophoneState, MicrophoneTrouble } from "./wire.js" */

const CHOICE = "ono-microphone";

/** @type {Record<string, MicrophoneTrouble>} */
const TROUBLES = {
  NotAllowedError: "no_permission",
  SecurityError: "no_permission",
  NotFoundError: "no_microphone",
};

/** Fires `change`, and `trouble` when it cannot be had. */
export class Microphone extends EventTarget {
  /** @type {MediaStreamTrack | null} */
  track = null;
  /** @type {MicrophoneTrouble | null} */
  trouble = null;
  muted = false;
  wanted = false;
  asking = false;

  #askings = 0;
  /** @type {{context: AudioContext, analyser: AnalyserNode} | null} */
  #meter = null;
  #samples = new Float32Array(2048);

  constructor() {
    super();
    // A track stays with the old device when a headset is plugged in.
    navigator.mediaDevices?.addEventListener("devicechange", () => this.#findAgain());
    // A phone that is locked takes the microphone away.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && this.state === "off") this.#findAgain();
    });
  }

  /** @returns {MicrophoneState} */
  get state() {
    if (!this.track || this.track.muted) return "off";
    return this.muted ? "muted" : "on";
  }

  /** From 0 to 1. */
  get level() {
    if (!this.#meter) return 0;
    this.#meter.analyser.getFloatTimeDomainData(this.#samples);
    return Math.hypot(...this.#samples) / Math.sqrt(this.#samples.length);
  }

  async open() {
    const asking = ++this.#askings;
    this.wanted = this.asking = true;
    this.trouble = null;
    // Some phones cannot open a second microphone while the first is in use.
    this.#use(null);
    const got = await ask();
    if (asking !== this.#askings) return typeof got === "string" ? undefined : got.stop();
    this.asking = false;
    if (typeof got !== "string") return this.#use(got);
    this.trouble = got;
    this.#use(null);
    this.dispatchEvent(new Event("trouble"));
  }

  release() {
    this.#askings++;
    this.wanted = this.asking = false;
    this.#use(null);
  }

  /** @param {boolean} muted */
  mute(muted) {
    this.muted = muted;
    if (this.track) this.track.enabled = !muted;
    this.#changed();
  }

  /** @param {string} deviceId */
  choose(deviceId) {
    store(CHOICE, deviceId);
    if (this.wanted) this.open();
  }

  /** Browsers name the devices only once one has been allowed. */
  async choices() {
    const devices = (await navigator.mediaDevices?.enumerateDevices()) ?? [];
    const chosen = this.track?.getSettings().deviceId ?? stored(CHOICE);
    return devices
      .filter(({ kind, label }) => kind === "audioinput" && label)
      .map(({ deviceId, label }) => ({ deviceId, label, chosen: deviceId === chosen }));
  }

  #findAgain() {
    if (this.wanted && !this.asking && this.trouble !== "no_permission") this.open();
  }

  /** @param {MediaStreamTrack | null} track */
  #use(track) {
    this.track?.stop();
    this.#meter?.context.close();
    this.track = track;
    this.#meter = null;
    if (track) {
      track.enabled = !this.muted;
      track.onended = () => this.#findAgain();
      track.onmute = track.onunmute = () => this.#changed();
    }
    this.#changed();
    if (track) {
      const context = new AudioContext();
      const analyser = context.createAnalyser();
      context.createMediaStreamSource(new MediaStream([track])).connect(analyser);
      this.#meter = { context, analyser };
    }
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}

/** @returns {Promise<MediaStreamTrack | MicrophoneTrouble>} */
async function ask() {
  if (!isSecureContext) return "no_https";
  const deviceId = stored(CHOICE);
  /** @param {MediaTrackConstraints} device */
  const get = (device) =>
    navigator.mediaDevices.getUserMedia({
      audio: { echoCancellation: true, noiseSuppression: true, autoGainControl: true, ...device },
    });
  try {
    // Chromium ignores a device that is only preferred, and the chosen one may be unplugged.
    const stream = await get(deviceId ? { deviceId: { exact: deviceId } } : {}).catch((error) =>
      error.name === "OverconstrainedError" ? get({}) : Promise.reject(error),
    );
    return stream.getAudioTracks()[0];
  } catch (error) {
    return TROUBLES[/** @type {Error} */ (error).name] ?? "microphone_busy";
  }
}
