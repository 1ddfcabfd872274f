// The sound between this page and one other player. Only the side that the server names offers.

import { randomHex } from "../session/session.js";
import { Speaker } from "./speaker.js";

/** @import { Peer, Signal, Welcome } from "./wire.js" */
/** @typedef {"connecting" | "connected" | "blocked" | "silent" | "reconnecting" | "failed"} LinkState */
/**
 * @typedef {object} Line What a link needs of its call.
 * @property {() => Welcome} welcome
 * @property {() => MediaStreamTrack | null} track
 * @property {(peer: Peer, signal: Signal) => void} signal
 * @property {(outcome: "direct" | "relayed" | "no_route") => void} report
 */

// The first try, an ICE restart, and a new connection.
const TRIES = 3;
const SLOWER_ONCE_FAILED = 4;
// Nine links' candidates, sent one by one, could pass the socket's limit.
const BATCH_MS = 25;
const MOST_CANDIDATES = 40;

export class Link {
  speaker = new Speaker();

  #line;
  /** Whether the peer's socket is there to take signals. */
  #reachable = true;
  #id = "";
  /** @type {RTCPeerConnection | null} */
  #connection = null;
  /** @type {Signal[]} Candidates that came before their description. */
  #early = [];
  #steps = Promise.resolve();
  #failures = 0;
  #connectedAt = 0;
  #changedAt = 0;
  #timer = 0;
  #closed = false;

  /**
   * @param {Peer} peer
   * @param {Line} line
   */
  constructor(peer, line) {
    this.peer = peer;
    this.#line = line;
    this.#try("anew");
  }

  /** @returns {LinkState} */
  get state() {
    if (!this.#connected) {
      if (this.#failures >= TRIES) return "failed";
      return this.#connectedAt ? "reconnecting" : "connecting";
    }
    if (this.speaker.blocked) return "blocked";
    const { arrivedAt } = this.speaker;
    if (this.peer.microphone === "off") return "connected";
    const waited = performance.now() - Math.max(arrivedAt, this.#connectedAt, this.#changedAt);
    if (waited > this.#line.welcome().patience / 2) return "silent";
    return arrivedAt ? "connected" : "connecting";
  }

  /** Without signals, a link can only carry on or recover by itself. */
  get hopeless() {
    const state = this.#connection?.connectionState;
    return !this.#reachable && state !== "connected" && state !== "disconnected";
  }

  /** @param {Peer | undefined} peer As the server now lists them, if it does. */
  update(peer) {
    this.#reachable = Boolean(peer);
    if (peer && peer.microphone !== this.peer.microphone) this.#changedAt = performance.now();
    this.peer = peer ?? this.peer;
  }

  /** Someone's socket has come back, perhaps on another network: a broken link need not wait. */
  hurry() {
    if (this.#connectedAt && !this.#connected) this.#try("anew");
  }

  sendMicrophone() {
    const [sender] = this.#connection?.getSenders() ?? [];
    sender?.replaceTrack(this.#line.track()).catch(() => {});
  }

  /** @param {Signal} signal */
  receive(signal) {
    this.#step(async () => {
      const { description, link } = signal;
      if (description?.type === "offer" && link !== this.#id) this.#build(link);
      this.#early = [...this.#early.slice(-MOST_CANDIDATES), signal];
      const connection = this.#connection;
      if (!connection || link !== this.#id) return;
      if (description) await connection.setRemoteDescription(description);
      if (description?.type === "offer") await this.#describe(connection);
      if (!connection.remoteDescription) return;
      const waiting = this.#early.splice(0).filter((early) => early.link === link);
      for (const candidate of waiting.flatMap((early) => early.candidates ?? [])) {
        // One that the browser cannot use must not hold up the rest.
        connection.addIceCandidate({ candidate, sdpMLineIndex: 0 }).catch(() => {});
      }
    });
  }

  close() {
    clearTimeout(this.#timer);
    this.#closed = true;
    this.#connection?.close();
    this.speaker.stop();
  }

  get #connected() {
    return this.#connection?.connectionState === "connected";
  }

  /**
   * One at a time. A step that fails leaves the link unconnected, and so it is tried again.
   * @param {() => Promise<void>} step
   */
  #step(step) {
    this.#steps = this.#steps.then(() => (this.#closed ? undefined : step())).catch(() => {});
  }

  #wait() {
    const slowness = this.#failures >= TRIES ? SLOWER_ONCE_FAILED : 1;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#giveUp(), this.#line.welcome().patience * slowness);
  }

  /** @param {"anew" | "restart"} how */
  #try(how) {
    this.#wait();
    if (!this.peer.you_offer || !this.#reachable) return;
    this.#step(async () => {
      // A restart needs a peer that has had the first offer.
      const kept = how === "restart" && this.#connection?.remoteDescription && this.#connection;
      const connection = kept || this.#build(randomHex(6));
      if (kept) {
        kept.setConfiguration({ ...kept.getConfiguration(), ...this.#configuration() });
        kept.restartIce();
      } else {
        connection.addTransceiver("audio");
      }
      await this.#describe(connection);
    });
  }

  #giveUp() {
    if (++this.#failures === TRIES) this.#line.report("no_route");
    this.#try(this.#failures === 1 && !this.#connectedAt ? "restart" : "anew");
  }

  /** @returns {RTCConfiguration} */
  #configuration() {
    const { ice_servers, relay_only } = this.#line.welcome();
    return { iceServers: ice_servers, iceTransportPolicy: relay_only ? "relay" : "all" };
  }

  /** @param {string} id */
  #build(id) {
    this.#connection?.close();
    const connection = new RTCPeerConnection(this.#configuration());
    this.#connection = connection;
    this.#id = id;
    /** @type {string[]} */
    const batch = [];
    const flush = () => {
      const candidates = batch.splice(0).slice(0, MOST_CANDIDATES);
      this.#line.signal(this.peer, { link: id, candidates });
    };
    connection.onicecandidate = ({ candidate }) => {
      if (candidate?.candidate && batch.push(candidate.candidate) === 1)
        setTimeout(flush, BATCH_MS);
    };
    connection.ontrack = ({ receiver }) => this.speaker.attach(receiver);
    connection.onconnectionstatechange = () => this.#follow(connection);
    // The peer may have started again on a link that looked sound from here.
    if (!this.#timer) this.#wait();
    return connection;
  }

  /** @param {RTCPeerConnection} connection */
  async #describe(connection) {
    // Always in both directions, so that a microphone can come and go with no new offer.
    connection.getTransceivers()[0].direction = "sendrecv";
    this.sendMicrophone();
    await connection.setLocalDescription();
    this.#line.signal(this.peer, { link: this.#id, description: connection.localDescription });
  }

  /** @param {RTCPeerConnection} connection */
  #follow(connection) {
    if (!this.#connected) {
      if (!this.#timer) this.#try("restart");
      return;
    }
    if (!this.#connectedAt) routeOf(connection).then(this.#line.report, () => {});
    clearTimeout(this.#timer);
    this.#timer = this.#failures = 0;
    this.#connectedAt = performance.now();
  }
}

/** @param {RTCPeerConnection} connection */
async function routeOf(connection) {
  const stats = new Map(/** @type {any} */ (await connection.getStats()));
  const all = [...stats.values()];
  const chosen = all.find((each) => each.selectedCandidatePairId)?.selectedCandidatePairId;
  const pair = all.find((each) => each.id === chosen || each.selected);
  const ends = [stats.get(pair.localCandidateId), stats.get(pair.remoteCandidateId)];
  return ends.some((end) => end.candidateType === "relay") ? "relayed" : "direct";
}
