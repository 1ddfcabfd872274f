// This page's part in the table's voice chat, from joining to hanging up.

import { randomHex } from "../session/session.js";
import { ReconnectingSocket } from "../session/socket.js";
import { Link } from "./link.js";

/** @import { Session } from "../session/session.js" */
/** @import { Microphone } from "./microphone.js" */
/** @import { Peer, VoiceMessage, Welcome } from "./wire.js" */

export class Call {
  /** @type {Map<string, Link>} By player. */
  links = new Map();
  /** @type {Welcome | null} */
  welcome = null;
  online = false;

  #id = randomHex(6);
  #session;
  #microphone;
  #socket;
  #listener;
  #ended = new AbortController();
  /** @type {Peer[]} */
  #peers = [];
  #lastWords = "";

  /**
   * @param {Session} session
   * @param {Microphone} microphone
   * @param {{admitted: () => void, turnedAway: (why: string) => void}} listener
   */
  constructor(session, microphone, listener) {
    this.#session = session;
    this.#microphone = microphone;
    this.#listener = listener;
    this.#socket = new ReconnectingSocket(`/ws/voice/${session.code}/`, {
      message: (message) => this.#receive(message),
      lost: (final) => this.#lose(final),
    });
    const { signal } = this.#ended;
    const report = () => this.#socket.send({ type: "report", outcome: microphone.trouble });
    microphone.addEventListener("trouble", report, { signal });
    microphone.addEventListener("change", () => this.#sendMicrophone(), { signal });
    session.addEventListener("state", () => this.tidy(), { signal });
  }

  hangUp() {
    this.#ended.abort();
    this.#socket.send({ type: "hang_up" });
    this.#socket.close();
    for (const player of this.links.keys()) this.#drop(player);
  }

  /** Keeps one link for each seated peer, and those that carry on with no socket behind them. */
  tidy() {
    const seated = new Set(this.#session.table?.seats.map((player) => player?.id));
    for (const [player, link] of this.links) {
      const peer = this.#peers.find((each) => each.player === player);
      const reloaded = peer && peer.call !== link.peer.call;
      link.update(peer);
      if (reloaded || link.hopeless || !seated.has(player)) this.#drop(player);
    }
    for (const peer of this.#peers) {
      if (seated.has(peer.player)) this.#linkTo(peer);
    }
  }

  /** @param {VoiceMessage} message */
  #receive(message) {
    if (message.type === "welcome") {
      const first = !this.welcome;
      this.welcome = message;
      this.online = true;
      this.#sendMicrophone();
      if (first) this.#listener.admitted();
    } else if (message.type === "peers") {
      this.#peers = message.peers;
      this.tidy();
      for (const link of this.links.values()) link.hurry();
    } else if (message.type === "signal") {
      this.links.get(message.from)?.receive(message);
    } else if (message.type === "left") {
      this.#peers = this.#peers.filter((peer) => peer.player !== message.player);
      this.#drop(message.player);
    } else if (message.type === "error") {
      this.#lastWords = message.message;
    }
  }

  /** @param {boolean} final */
  #lose(final) {
    this.online = false;
    this.#peers = [];
    if (final) this.#listener.turnedAway(this.#lastWords);
  }

  #sendMicrophone() {
    this.#socket.send({ type: "join", call: this.#id, microphone: this.#microphone.state });
    for (const link of this.links.values()) link.sendMicrophone();
  }

  /** @param {Peer} peer */
  #linkTo(peer) {
    if (this.links.has(peer.player)) return;
    const link = new Link(peer, {
      welcome: () => /** @type {Welcome} */ (this.welcome),
      track: () => this.#microphone.track,
      signal: ({ player, call }, signal) =>
        this.#socket.send({ type: "signal", to: player, call, ...signal }),
      report: (outcome) => this.#socket.send({ type: "report", outcome }),
    });
    this.links.set(peer.player, link);
  }

  /** @param {string} player */
  #drop(player) {
    this.links.get(player)?.close();
    this.links.delete(player);
  }
}
