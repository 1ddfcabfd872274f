/** Draws one step: every hand, the top card, and what has just happened. */

import { cardElement, colourName, shapeElement } from "../shared/cards.js";
import { element, find, setAttributes, setText } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { directionText } from "../shared/names.js";
import { tell } from "../shared/narration.js";
import { describe } from "./remarks.js";
import { names } from "./round.js";

/** @import { Remark, Step } from "./round.js" */

const players = names.map((name) => ({ name, avatar: "", level: null }));
const rows = [...find("#hands").children];

/**
 * @param {Step} step
 * @param {string} place Which move this is, in words.
 * @param {Remark} [remark] About the move that comes next.
 */
export function drawStep({ hands, view, events }, place, remark) {
  for (const [seat, row] of rows.entries()) {
    const cards = hands[seat].map(cardElement);
    const isCurrent = seat === view.current;
    if (remark && isCurrent) {
      const better = cards.find((card) => card.dataset.card === remark.better.split(" ")[1]);
      better?.classList.add("better");
    }
    setAttributes(row, { "aria-current": isCurrent && "true" });
    setText(find(".count", row), cards.length);
    find(".open-hand", row).style.setProperty("--cards", String(cards.length));
    find(".open-hand", row).replaceChildren(...cards);
  }

  find("#top").replaceChildren(cardElement(view.top));
  const lines = events.map((event) => tell(event, { players })).filter(Boolean);
  setText(find("#story"), remark ? describe(remark) : lines.join(" "));
  setAttributes(find("#story"), { "data-remark": Boolean(remark) });
  find("#facts").replaceChildren(...facts(view, place));
}

/**
 * @param {Step["view"]} view
 * @param {string} place
 */
function facts({ colour, direction, pending }, place) {
  const way = { class: "chip", role: "img", "aria-label": directionText(direction) };
  const chips = [
    element("span", { class: "chip" }, place),
    element("span", way, direction > 0 ? "↓" : "↑"),
  ];
  if (colour) {
    const attributes = { class: "chip", "data-colour": colour };
    chips.push(element("span", attributes, shapeElement(colour), colourName(colour)));
  }
  if (pending) {
    const label = format(gettext("Penalty: %(total)s"), { total: pending });
    chips.push(element("span", { class: "chip pending" }, label));
  }
  return chips;
}
