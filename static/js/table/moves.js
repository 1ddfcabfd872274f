/** The player's moves on their way to the server. Fires `change` and `refused`. */

import { toast } from "../shared/dom.js";

/** @import { Session } from "../session/session.js" */
/** @import { ErrorMessage } from "../session/wire.js" */

// Passing at once would tell the table that the hand holds nothing to play.
const PASS_AFTER_MILLISECONDS = { least: 800, most: 2200 };

export class Moves extends EventTarget {
  /** Whether the next play carries the call. */
  armed = false;
  /** @type {string | null} A listed card that is shown as played before the server answers. */
  played = null;
  /** @type {Set<string>} */
  #unanswered = new Set();
  #passing = 0;
  #session;

  /** @param {Session} session */
  constructor(session) {
    super();
    this.#session = session;
    session.onState(({ events }) => {
      for (const event of events) {
        const mine = event.type === "play" && event.seat === session.view?.seat;
        if (mine) this.played = null;
        if (mine || event.type === "deal") this.armed = false;
      }
      this.#passIfStuck();
    });
  }

  /** Whether a move that uses up the turn is unanswered. A call or a catch never waits for it. */
  get busy() {
    return [...this.#unanswered].some(usesTurn);
  }

  get #view() {
    const { view } = this.#session;
    return view?.phase === "playing" ? view : null;
  }

  /** @param {string} card */
  waysToPlay(card) {
    return this.#view?.legal.filter((action) => cardOf(action) === card) ?? [];
  }

  /**
   * Resolves to false if the server refused, once its reason is shown.
   * @param {string} action
   */
  async act(action) {
    const view = this.#view;
    if (!view || this.#unanswered.has(action) || (this.busy && usesTurn(action))) return true;
    const card = cardOf(action);
    if (card && view.legal.includes(action)) this.played = card;
    this.#unanswered.add(action);
    const answer = this.#session.send("act", {
      action: card && this.armed ? `${action} ono` : action,
      turn: view.turn,
    });
    this.dispatchEvent(new Event("change"));
    try {
      await answer;
      return true;
    } catch (error) {
      toast(/** @type {ErrorMessage} */ (error).message);
      this.dispatchEvent(new Event("refused"));
      return false;
    } finally {
      if (card) this.played = null;
      this.#unanswered.delete(action);
      // The automatic pass may have come while this move held it up.
      if (action !== "pass") this.#passIfStuck();
      this.dispatchEvent(new Event("change"));
    }
  }

  /** ONO!: the late call if it is due, or else it arms the next play. A second tap never undoes it. */
  call() {
    const cards = this.#view?.hand?.length ?? 0;
    // On a slow line the call follows the play at once, without waiting to hear that it is due.
    const dueOnArrival = this.played && cards === 2 && !this.armed;
    if (dueOnArrival || this.#view?.legal.includes("ono")) this.act("ono");
    if (cards > 1) this.armed = true;
    this.dispatchEvent(new Event("change"));
  }

  #passIfStuck() {
    const { table, you } = this.#session;
    const legal = this.#view?.legal ?? [];
    const covered = table?.seats.find((player) => player?.id === you?.player)?.covered;
    if (!legal.includes("pass") || legal.some(cardOf) || covered) {
      clearTimeout(this.#passing);
      this.#passing = 0;
      return;
    }
    const { least, most } = PASS_AFTER_MILLISECONDS;
    this.#passing ||= setTimeout(
      () => {
        this.#passing = 0;
        this.act("pass");
      },
      least + Math.random() * (most - least),
    );
  }
}

/**
 * The card that an action plays, if any.
 * @param {string} action
 */
export function cardOf(action) {
  const [verb, card] = action.split(" ");
  return verb === "play" ? card : null;
}

/** @param {string} action */
function usesTurn(action) {
  return action !== "ono" && !action.startsWith("catch");
}
