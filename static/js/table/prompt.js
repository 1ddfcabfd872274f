/** Says whose turn it is and what they face, and runs down the turn timer. */

import { find, setAttributes, setProperties, setText } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { playerName } from "../shared/names.js";
import { cardOf } from "./moves.js";

/** @import { Scene } from "./play.js" */
/** @import { Seats } from "./seats.js" */

const TICK_MILLISECONDS = 250;
const HURRY_SECONDS = 10;

/** Fires `hurry` for each of the last seconds of the player's own turn. */
export class Prompt extends EventTarget {
  #seats;
  #ticking = 0;
  #tick = () => {};

  /** @param {Seats} seats */
  constructor(seats) {
    super();
    this.#seats = seats;
  }

  /** @param {Scene} scene */
  draw(scene) {
    setText(find("#prompt-text"), promptText(scene));
    const mine = scene.view.legal.some((action) => !action.startsWith("catch"));
    setAttributes(find("#prompt"), { "data-mine": mine });
    this.#tick();
  }

  /** @param {Scene} scene Just in from the server, as its `timer` counts from now. */
  wind({ view, table, myTurn }) {
    const { timer, current } = view;
    const ends = performance.now() + (timer ?? Infinity);
    const whole = (table.turn_seconds ?? 1) * 1000;
    this.#tick = () => {
      const left = Math.max(0, ends - performance.now());
      const seconds = Math.ceil(left / 1000);
      const hurry = seconds <= Math.min(HURRY_SECONDS, whole / 2000);
      const shown = hurry ? String(seconds) : "";
      if (shown && myTurn && shown !== find("#seconds").textContent)
        this.dispatchEvent(new Event("hurry"));
      setText(find("#seconds"), shown);
      if (current === null) return;
      setProperties(this.#seats.all[current], { "time-left": Math.min(1, left / whole) });
      setAttributes(this.#seats.all[current], { "data-hurry": hurry });
    };
    clearInterval(this.#ticking);
    if (timer !== null) this.#ticking = setInterval(this.#tick, TICK_MILLISECONDS);
  }
}

/** @param {Scene} scene */
export function promptText({ view, table, players, myTurn }) {
  const { legal, pending: total, current } = view;
  const mayPlay = legal.some(cardOf);
  if (view.phase === "over" || current === null) return gettext("The round is over.");
  if (table.paused) return gettext("Paused");
  if (legal.includes("ono")) return gettext("Call ONO now!");
  if (!myTurn) {
    if (mayPlay) return gettext("You can jump in!");
    const name = playerName(players[current]);
    return format(total ? gettext("%(name)s faces +%(total)s") : gettext("%(name)s’s turn"), {
      name,
      total,
    });
  }
  if (total) {
    const text = mayPlay
      ? gettext("Your turn: answer or take %(total)s")
      : gettext("Your turn: take %(total)s");
    return format(text, { total });
  }
  if (view.drew)
    return mayPlay ? gettext("Play a card or pass") : gettext("Nothing to play: passing");
  return mayPlay ? gettext("Your turn") : gettext("Your turn: draw a card");
}
