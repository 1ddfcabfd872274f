// A JSON socket to this site that notices a dead line and connects again by itself.

const PING_EVERY_MS = 3000;
const ANSWER_WITHIN_MS = 5000;
const ANSWER_ON_WAKING_MS = 2500;
const CONNECT_WITHIN_MS = 8000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const TURNED_AWAY = 4400;

/**
 * @typedef {object} Listener
 * @property {(message: any) => void} message
 * @property {() => void} [opened] Called for each new connection.
 * @property {(final: boolean) => void} [lost] Unless `final`, another try follows.
 */

/** The server must answer `{"type": "ping"}` with a message of type `pong`. */
export class ReconnectingSocket {
  #url;
  #listener;
  #ended = new AbortController();
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  /** The next ping, or the next try. */
  #next = 0;
  #giveUp = 0;

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.#url = location.origin.replace("http", "ws") + path;
    this.#listener = listener;
    const { signal } = this.#ended;
    for (const type of ["online", "offline", "pageshow", "visibilitychange"]) {
      addEventListener(type, () => this.#wake(), { signal });
    }
    this.#connect();
  }

  /**
   * Without a connection the message is dropped.
   * @param {object} message
   */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Gives up on this connection, and makes another. */
  reconnect() {
    if (this.#ended.signal.aborted) return;
    this.#hangUp();
    // The jitter keeps a restarted server from being hit by every page at once.
    const longest = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    this.#next = setTimeout(() => this.#connect(), (longest * (1 + Math.random())) / 2);
    this.#listener.lost?.(false);
  }

  /** Closes for good. */
  close() {
    this.#ended.abort();
    this.#hangUp();
  }

  #connect() {
    this.#hangUp();
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    this.#expectWithin(CONNECT_WITHIN_MS);
    socket.onopen = () => {
      this.#ping(ANSWER_WITHIN_MS);
      this.#listener.opened?.();
    };
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "pong") this.#heardPong();
      this.#listener.message(message);
    };
    socket.onclose = ({ code }) => {
      if (code !== TURNED_AWAY) return this.reconnect();
      this.close();
      this.#listener.lost?.(true);
    };
  }

  #hangUp() {
    clearTimeout(this.#next);
    clearTimeout(this.#giveUp);
    const socket = this.#socket;
    if (!socket) return;
    // On a dead line the close event may come minutes late.
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.#socket = null;
  }

  #wake() {
    if (document.hidden) return;
    if (this.#socket?.readyState === WebSocket.OPEN) this.#ping(ANSWER_ON_WAKING_MS);
    // A try that began on the old network would hang until its time is up.
    else if (this.#failures > 0) this.#connect();
  }

  /** @param {number} patience */
  #ping(patience) {
    clearTimeout(this.#next);
    this.send({ type: "ping" });
    this.#expectWithin(patience);
  }

  // Each pong sets the next timer: a hidden tab runs a chain of timers only once a minute.
  #heardPong() {
    this.#failures = 0;
    clearTimeout(this.#giveUp);
    clearTimeout(this.#next);
    this.#next = setTimeout(() => this.#ping(ANSWER_WITHIN_MS), PING_EVERY_MS);
  }

  /** @param {number} patience */
  #expectWithin(patience) {
    clearTimeout(this.#giveUp);
    this.#giveUp = setTimeout(() => this.reconnect(), patience);
  }
}
