// Plays one incoming track, and knows whether anything is really coming out of it.

/** The level of quiet speech, from 0 to 1. */
export const SPEECH = 0.012;

const RING_LINGERS_MS = 350;

export class Speaker {
  /** The browser wants a tap before it plays anything. */
  blocked = false;
  /** When sound, or silence, last arrived. */
  arrivedAt = 0;

  #audio = new Audio();
  /** @type {RTCRtpReceiver | null} */
  #receiver = null;
  #newest = -1;
  #spokeAt = -Infinity;

  get speaking() {
    return performance.now() - this.#spokeAt < RING_LINGERS_MS;
  }

  /** @param {boolean} silenced iOS ignores an element's volume, but not this. */
  silence(silenced) {
    this.#audio.muted = silenced;
  }

  /** @param {RTCRtpReceiver} receiver */
  attach(receiver) {
    this.#receiver = receiver;
    this.#audio.srcObject = new MediaStream([receiver.track]);
    this.play();
  }

  /** A phone also pauses it for a call or a lock, so it is asked again on each tap and return. */
  async play() {
    if (!this.#audio.srcObject || !this.#audio.paused) return;
    try {
      this.blocked = false;
      await this.#audio.play();
    } catch (error) {
      if (/** @type {Error} */ (error).name === "NotAllowedError") this.blocked = true;
    }
  }

  /** Takes in the newest packet that has been played. */
  listen() {
    const [source] = this.#receiver?.getSynchronizationSources() ?? [];
    if (!source || source.rtpTimestamp === this.#newest) return;
    this.#newest = source.rtpTimestamp;
    this.arrivedAt = performance.now();
    if ((source.audioLevel ?? 0) > SPEECH) this.#spokeAt = this.arrivedAt;
  }

  stop() {
    this.#audio.srcObject = this.#receiver = null;
  }
}
