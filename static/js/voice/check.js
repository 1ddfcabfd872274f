// The microphone check: the player speaks, and the server plays it back.

import { ReconnectingSocket } from "../session/socket.js";
import { gettext } from "../shared/i18n.js";
import { Speaker } from "./speaker.js";

/** @import { Microphone } from "./microphone.js" */
/** @import { VoiceMessage, Welcome } from "./wire.js" */

const RELAY_WAIT_MS = 3000;

export class Check {
  speaker = new Speaker();

  #microphone;
  #socket;
  #done;
  /** @type {RTCPeerConnection | null} */
  #connection = null;
  #timer = 0;
  #spoke = false;
  #ended = new AbortController();

  /**
   * @param {string} code
   * @param {Microphone} microphone It must be open.
   * @param {(verdict: string) => void} done
   */
  constructor(code, microphone, done) {
    this.#microphone = microphone;
    this.#done = done;
    this.#socket = new ReconnectingSocket(`/ws/voice/${code}/`, {
      message: (message) => this.#receive(message).catch(() => this.#judge()),
      lost: () => this.#judge(),
    });
    const follow = () => this.#connection?.getSenders()[0].replaceTrack(microphone.track);
    microphone.addEventListener("change", follow, { signal: this.#ended.signal });
  }

  get connected() {
    return this.#connection?.connectionState === "connected";
  }

  listen() {
    this.speaker.listen();
    this.#spoke ||= this.speaker.speaking;
  }

  stop() {
    this.#ended.abort();
    clearTimeout(this.#timer);
    this.#socket.close();
    this.#connection?.close();
    this.speaker.stop();
  }

  /** @param {VoiceMessage} message */
  async #receive(message) {
    if (message.type === "welcome" && !this.#connection) {
      await this.#offer(message);
    } else if (message.type === "echo") {
      this.#timer = setTimeout(() => this.#judge(), message.lasts);
      await this.#connection?.setRemoteDescription({ type: "answer", sdp: message.sdp });
    } else if (message.type === "error") {
      this.#done(message.message);
    }
  }

  /** @param {Welcome} welcome */
  async #offer({ ice_servers }) {
    const connection = new RTCPeerConnection({ iceServers: ice_servers });
    this.#connection = connection;
    connection.addTransceiver(this.#microphone.track ?? "audio");
    connection.ontrack = ({ receiver }) => this.speaker.attach(receiver);
    // The server uses no address from an offer but one on its own relay.
    const relayed = new Promise((resolve) => {
      connection.onicecandidate = ({ candidate }) => {
        if (!candidate || candidate.type === "relay") resolve(null);
      };
      setTimeout(resolve, RELAY_WAIT_MS);
    });
    await connection.setLocalDescription();
    if (ice_servers.some((server) => server.username)) await relayed;
    this.#socket.send({ type: "check", sdp: connection.localDescription?.sdp });
  }

  #judge() {
    if (this.#ended.signal.aborted) return;
    if (this.#spoke) {
      this.#done(gettext("Your voice reached the server and came back."));
    } else if (this.speaker.arrivedAt) {
      this.#done(gettext("Only silence came back. Speak up, or pick another microphone."));
    } else {
      this.#done(gettext("No sound got through to the server. Voice with players may still work."));
    }
  }
}
