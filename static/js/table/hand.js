/** The player's cards. They keep their order, and stay put while a finger is on them. */

import { cardElement, cardLabel } from "../shared/cards.js";
import { element, find, setAttributes, setProperties } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { cardOf } from "./moves.js";

/** @import { Scene } from "./play.js" */

// A pixel more than a finger needs, as rounding can take one.
const TARGET = 45;
const MARGIN = 6;
const SIDE = 10;
const HEADROOM = 22;
const WIDTHS = { least: 56, fanned: 62, most: 136 };
const DEAL = { apart: 70, whole: 600 };
const SORTED = "RYGBW0123456789SV+";

export class Hand {
  /** @type {HTMLElement | null} Which of two equal cards was meant. */
  tapped = null;
  #area = find("#hand");
  #cards = find("#cards");
  #size = { width: 0, height: 0 };
  #touched = false;
  #redraw = () => {};

  /** @param {(card: string, slot: HTMLElement) => void} choose */
  constructor(choose) {
    this.#area.addEventListener("click", ({ target }) => {
      const slot = /** @type {HTMLElement} */ (target);
      if (slot.dataset.card && !slot.hasAttribute("data-gone")) choose(slot.dataset.card, slot);
    });
    this.#area.addEventListener("animationend", ({ target }) => {
      /** @type {Element} */ (target).parentElement?.removeAttribute("data-refused");
    });
    let lifting = 0;
    this.#area.addEventListener("pointerdown", () => {
      clearTimeout(lifting);
      this.#touched = true;
    });
    for (const lifted of ["pointerup", "pointercancel", "blur"]) {
      // The tap's click comes first.
      addEventListener(lifted, () => {
        if (this.#touched) lifting = setTimeout(() => this.#release(), 50);
      });
    }
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect;
      this.#place();
    }).observe(this.#area);
  }

  get slots() {
    return /** @type {HTMLElement[]} */ ([...this.#cards.children]);
  }

  clear() {
    this.#cards.replaceChildren();
  }

  /** @param {HTMLElement} slot */
  shake(slot) {
    setAttributes(slot, { "data-refused": true });
  }

  /**
   * @param {Scene} scene
   * @param {string | null} played
   */
  draw(scene, played) {
    this.#redraw = () => this.draw(scene, played);
    const { view, seat, myTurn } = scene;
    const { left, arrivals } = this.#compare(seat === null ? [] : (view.hand ?? []));
    if (!this.#touched) this.#exchange(left, arrivals);
    const playable = new Set(played ? [] : view.legal.map(cardOf));
    for (const slot of this.slots) {
      const card = slot.dataset.card ?? "";
      const name = cardLabel(card);
      setAttributes(slot, {
        "data-playable": playable.has(card),
        "data-gone": left.includes(slot) || (slot === this.tapped && card === played),
        "aria-label": playable.has(card)
          ? format(gettext("%(card)s, playable"), { card: name })
          : name,
      });
    }
    setAttributes(this.#cards, { "data-choosing": myTurn && !played });
  }

  #release() {
    this.#touched = false;
    this.#redraw();
  }

  /** @param {string[]} hand */
  #compare(hand) {
    const arrivals = [...hand];
    const tappedLast = this.slots.sort((a, b) => +(a === this.tapped) - +(b === this.tapped));
    const left = tappedLast.filter((slot) => !takeOut(arrivals, slot.dataset.card ?? ""));
    return { left, arrivals };
  }

  /**
   * Takes out the cards that have left, and slips each new one in among its like.
   * @param {HTMLElement[]} left
   * @param {string[]} arrivals
   */
  #exchange(left, arrivals) {
    if (!left.length && !arrivals.length) return;
    const focused = left.find((slot) => slot.matches(":focus-visible"));
    const place = focused && this.slots.indexOf(focused);
    for (const slot of left) slot.remove();
    arrivals.sort((a, b) => rank(a) - rank(b));
    for (const [order, card] of arrivals.entries()) {
      const attributes = { class: "slot", type: "button", "data-card": card };
      const slot = element("button", attributes, element("span"));
      // One by one, as they are dealt. Drawing a large hand at once would also stall a slow phone.
      const delay = order * Math.min(DEAL.apart, DEAL.whole / arrivals.length);
      setTimeout(() => find("span", slot).append(cardElement(card)), delay);
      const next = this.slots.find((other) => rank(other.dataset.card ?? "") > rank(card));
      this.#cards.insertBefore(slot, next ?? null);
    }
    this.#place();
    if (place !== undefined)
      (this.slots[place] ?? this.slots.at(-1))?.focus({ preventScroll: true });
  }

  #place() {
    const { slots } = this;
    if (!slots.length || !this.#size.width) return;
    const { width, height } = this.#size;
    const { cardWidth, rows, perRow, across, down, tall } = arrange(slots.length, width, height);
    const fanned = rows === 1;
    const top = fanned
      ? Math.max(HEADROOM, (height - tall) / 2)
      : MARGIN + Math.max(0, height - tall - 2 * MARGIN) / 2;
    const scrolls = (rows - 1) * down + TARGET + top > height;
    setAttributes(this.#area, { "data-scrolls": scrolls });
    this.#cards.style.height = scrolls ? `${tall + 2 * MARGIN}px` : "100%";
    setProperties(this.#cards, {
      "card-width": `${cardWidth}px`,
      lift: fanned ? "12px" : "0px",
    });
    for (const [index, slot] of slots.entries()) {
      const row = Math.floor(index / perRow);
      const inRow = Math.min(perRow, slots.length - row * perRow);
      const fromMiddle = (index % perRow) - (inRow - 1) / 2;
      const bend = fanned ? fromMiddle / Math.max(3, inRow / 2) : 0;
      // Not variables, which would restyle every piece of the picture.
      slot.style.translate = `${(width - cardWidth) / 2 + fromMiddle * across}px ${top + row * down}px`;
      find("span", slot).style.transform =
        `translateY(${bend * bend * 11}%) rotate(${bend * 7}deg)`;
    }
  }
}

/**
 * The largest cards that each show a whole target, in one fan if that leaves them large enough.
 * If even the smallest do not fit, they scroll.
 * @param {number} count
 * @param {number} width
 * @param {number} height
 */
function arrange(count, width, height) {
  const inOneRow = width - 2 * SIDE - (count - 1) * TARGET;
  const most = Math.min(WIDTHS.most, width / 3.8, inOneRow >= WIDTHS.fanned ? inOneRow : width);
  for (let cardWidth = Math.max(WIDTHS.least, Math.floor(most)); ; cardWidth--) {
    const spare = width - 2 * SIDE - cardWidth;
    const rows = Math.ceil(count / (1 + Math.floor(Math.max(0, spare) / TARGET)));
    const perRow = Math.ceil(count / rows);
    const across = Math.min(cardWidth * (rows > 1 ? 1.05 : 0.8), spare / Math.max(1, perRow - 1));
    const cardHeight = cardWidth * 1.5;
    const room = height - cardHeight - (rows > 1 ? 2 * MARGIN : HEADROOM + 2 * MARGIN);
    // Enough of each card shows for its star to be read.
    const least = Math.max(TARGET, cardHeight * 0.64);
    const readable = across >= cardWidth * 0.56 && room >= (rows - 1) * least;
    if (readable || cardWidth <= WIDTHS.least) {
      const down = Math.max(TARGET, Math.min(cardHeight + MARGIN, room / Math.max(1, rows - 1)));
      const tall = cardHeight + (rows - 1) * down;
      return { cardWidth, rows, perRow, across: Math.max(TARGET, across), down, tall };
    }
  }
}

/** @param {string} card */
function rank(card) {
  return SORTED.indexOf(card[0]) * SORTED.length + SORTED.indexOf(card[1] ?? "0");
}

/**
 * Removes one such card, and says whether there was one.
 * @param {string[]} cards
 * @param {string} card
 */
export function takeOut(cards, card) {
  const place = cards.indexOf(card);
  return place >= 0 && cards.splice(place, 1).length > 0;
}
