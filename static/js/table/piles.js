/** The middle of the table: both piles, the colour in force, the direction and the penalty. */

import { cardElement, cardLabel, colourName, shapeElement, starElement } from "../shared/cards.js";
import { element, find, setAttributes, setText } from "../shared/dom.js";
import { format, gettext, ngettext } from "../shared/i18n.js";
import { directionText } from "../shared/names.js";

/** @import { RoundView, StateChange } from "../session/wire.js" */
/** @import { Scene } from "./play.js" */

const MOST_DISCARDS_SHOWN = 4;

export class Piles {
  #discards = find("#discards");
  /** @type {SVGElement | null} The player's own card, laid before the server has answered. */
  early = null;
  /** @type {string | null | undefined} */
  #colour;

  get top() {
    return /** @type {SVGElement | null} */ (this.#discards.lastElementChild);
  }

  /**
   * Keeps the cards that were played, so that the pile looks like one.
   * @param {RoundView} view
   * @param {StateChange} change
   */
  take(view, { events }) {
    const early = this.early;
    early?.remove();
    for (const event of events) {
      if (event.type === "deal") this.#discards.replaceChildren();
      if (event.type !== "play") continue;
      const confirmed = early && event.seat === view.seat && event.card === early.dataset.card;
      if (confirmed) this.early = null;
      this.#lay(confirmed ? early : tilted(event.card));
    }
    if (this.top?.dataset.card !== view.top) this.#lay(tilted(view.top));
  }

  /**
   * @param {Scene} scene
   * @param {string | null} played
   */
  draw({ view }, played) {
    if (played) {
      this.early ??= tilted(played);
      if (!this.early.isConnected) this.#discards.append(this.early);
    } else {
      this.early?.remove();
      this.early = null;
    }
    const top = format(gettext("Top card: %(card)s"), { card: cardLabel(view.top) });
    setAttributes(this.#discards, { "aria-label": top });
    setText(find("#pile-count"), view.pile);
    const pile = ngettext(
      "Draw from the pile of %(n)s card",
      "Draw from the pile of %(n)s cards",
      view.pile,
    );
    setAttributes(find("#pile"), { "aria-label": format(pile, { n: view.pile }) });
    setAttributes(find("#direction"), {
      "data-direction": view.direction,
      "aria-label": directionText(view.direction),
    });
    if (view.colour !== this.#colour) drawColour(view.colour);
    this.#colour = view.colour;
    drawPending(view.pending);
  }

  /** @param {SVGElement} card */
  #lay(card) {
    this.#discards.append(card);
    if (this.#discards.children.length > MOST_DISCARDS_SHOWN) this.#discards.firstChild?.remove();
  }
}

/** @param {string} card */
function tilted(card) {
  const picture = cardElement(card);
  picture.style.transform = `rotate(${Math.random() * 22 - 8}deg)`;
  return picture;
}

/** @param {string | null} colour */
function drawColour(colour) {
  for (const id of ["#felt", "#colour"]) setAttributes(find(id), { "data-colour": colour });
  const shown = colour ? [shapeElement(colour), colourName(colour)] : [gettext("Any colour")];
  find("#colour").replaceChildren(...shown);
}

/** @param {number} n */
function drawPending(n) {
  const badge = find("#pending");
  badge.hidden = n === 0;
  if (badge.textContent === `+${n}`) return;
  badge.replaceChildren(starElement(""), element("span", {}, `+${n}`));
  const label = ngettext("A penalty of %(n)s card", "A penalty of %(n)s cards", n);
  setAttributes(badge, { "aria-label": format(label, { n }) });
}
