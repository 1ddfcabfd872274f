// The page's connection to its table: the newest state, and commands that survive a lost line.

import { gettext } from "../shared/i18n.js";
import { ReconnectingSocket } from "./socket.js";

/** @import { ErrorMessage, Message, Roster, StateChange, StateMessage, View, You } from "./wire.js" */
/** @typedef {"connecting" | "open" | "reconnecting" | "closed"} Status */

// The server remembers this many ids, so no more can be sent again safely.
const MOST_UNANSWERED = 16;
const STORE_RETRY_MS = 1500;

/**
 * `crypto.randomUUID` is missing on plain HTTP.
 * @param {number} bytes
 */
export function randomHex(bytes) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (value) => value.toString(16).padStart(2, "0")).join("");
}

/** Fires `state`, whose `detail` is a `StateChange`, and `status`. */
export class Session extends EventTarget {
  /** @type {View | null} Null until the first state, like `table` and `you`. */
  view = null;
  /** @type {Roster | null} */
  table = null;
  /** @type {You | null} */
  you = null;
  version = 0;
  /** @type {Status} It is "open" from each connection's first state; "closed" is final. */
  status = "connecting";
  /** @type {ErrorMessage | null} Why the server turned us away, or cannot save just now. */
  trouble = null;

  #socket;
  #prefix = randomHex(6);
  #sent = 0;
  #storeRetry = 0;
  /** @type {Map<string | null | undefined, {command: object, resolve: Function, reject: Function}>} */
  #unanswered = new Map();

  /** @param {string} code */
  constructor(code) {
    super();
    this.code = code;
    this.#socket = new ReconnectingSocket(`/ws/tables/${code}/`, {
      opened: () => this.#sendAgain(),
      message: (message) => this.#receive(message),
      lost: (final) => this.#lose(final),
    });
  }

  /**
   * Resolves with the answer, however many connections that takes, or rejects with an `ErrorMessage`.
   * @param {string} type
   * @param {object} [fields]
   * @returns {Promise<any>}
   */
  send(type, fields = {}) {
    if (this.status === "closed" || this.#unanswered.size >= MOST_UNANSWERED) {
      return Promise.reject(this.#whyNotSent());
    }
    const command = { ...fields, type, id: `${this.#prefix}-${++this.#sent}` };
    return new Promise((resolve, reject) => {
      this.#unanswered.set(command.id, { command, resolve, reject });
      this.#socket.send(command);
    });
  }

  /**
   * Calls `listener` for each state, and at once, as a fresh one, if there is a state already.
   * @param {(change: StateChange) => void} listener
   */
  onState(listener) {
    this.addEventListener("state", (event) => listener(/** @type {CustomEvent} */ (event).detail));
    if (this.view) listener({ events: [], previous: null, fresh: true, roster: true });
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "state") this.#takeState(message);
    else if (message.type === "error") this.#takeError(message);
    else if (message.type === "hint") this.#answered(message.id)?.resolve(message);
    else if (message.type === "pong" && message.version > this.version) this.#socket.reconnect();
  }

  /** @param {StateMessage} message */
  #takeState(message) {
    /** @type {StateChange} */
    const detail = {
      events: message.events,
      previous: this.view,
      fresh: this.status !== "open",
      roster: "table" in message,
    };
    // The version can be lower than the last, after a power cut: the server is right.
    this.version = message.version;
    this.view = message.view;
    this.table = message.table ?? this.table;
    this.you = message.you ?? this.you;
    this.#report("open", null);
    this.dispatchEvent(new CustomEvent("state", { detail }));
    this.#answered(message.ack)?.resolve(message);
  }

  /** @param {ErrorMessage} error */
  #takeError(error) {
    if (error.id === null) {
      this.#report(this.status, error);
    } else if (error.code === "unavailable") {
      this.#report(this.status, error);
      clearTimeout(this.#storeRetry);
      this.#storeRetry = setTimeout(() => this.#sendAgain(), STORE_RETRY_MS);
    } else {
      this.#report(this.status, null);
      this.#answered(error.id)?.reject(error);
    }
  }

  /** @param {boolean} final */
  #lose(final) {
    this.#report(final ? "closed" : "reconnecting", this.trouble);
    if (!final) return;
    for (const id of this.#unanswered.keys()) this.#answered(id)?.reject(this.#whyNotSent());
  }

  #sendAgain() {
    for (const { command } of this.#unanswered.values()) this.#socket.send(command);
  }

  /** @param {string | null | undefined} id */
  #answered(id) {
    const waiting = this.#unanswered.get(id);
    this.#unanswered.delete(id);
    return waiting;
  }

  /**
   * @param {Status} status
   * @param {ErrorMessage | null} trouble
   */
  #report(status, trouble) {
    if (status === this.status && trouble === this.trouble) return;
    this.status = status;
    this.trouble = trouble;
    this.dispatchEvent(new Event("status"));
  }

  /** @returns {ErrorMessage} */
  #whyNotSent() {
    const message = gettext("There is no connection to the table.");
    return this.trouble ?? { type: "error", id: null, code: "offline", message };
  }
}
