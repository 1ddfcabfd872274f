/** Cards, colours and avatars, as pictures and as words. */

import { drawing, element, setAttributes } from "./dom.js";
import { format, gettext, pgettext } from "./i18n.js";

/** @param {string} colour */
export function colourName(colour) {
  /** @type {Record<string, string>} */
  const names = {
    R: gettext("Red"),
    Y: gettext("Yellow"),
    G: gettext("Green"),
    B: gettext("Blue"),
  };
  return names[colour];
}

/** @param {string} card In the notation, such as `R7` or `W+4`. */
export function cardLabel(card) {
  if (card === "W") return pgettext("card", "Colour");
  if (card === "W+4") return pgettext("card", "Colour +4");
  const face = card.slice(1);
  const symbol = { S: pgettext("card", "Skip"), V: pgettext("card", "Reverse") }[face];
  return format(pgettext("card", "%(colour)s %(face)s"), {
    colour: colourName(card[0]),
    face: symbol ?? face,
  });
}

/** @param {string} card In the notation, or `back`, which is only decoration. */
export function cardElement(card) {
  const pieces = card === "back" ? [card] : [`suit-${card[0]}`, `face-${card.slice(1)}`];
  const svg = drawing("card", "0 0 100 150", ...pieces);
  svg.dataset.card = card;
  if (card !== "back") {
    setAttributes(svg, { role: "img", "aria-label": cardLabel(card), "aria-hidden": null });
  }
  return svg;
}

/**
 * The shape that stands for a colour, for those who cannot tell the colours apart.
 * @param {string} colour
 */
export function shapeElement(colour) {
  return drawing("shape", "-11 -11 22 22", `shape-${colour}`);
}

/** @param {string} avatar */
export function avatarElement(avatar) {
  const picture = drawing("", "-32 -32 64 64", `avatar-${avatar}`);
  return element("span", { class: "avatar", "data-avatar": avatar }, picture);
}

/**
 * The eight-pointed star.
 * @param {string} className
 */
export function starElement(className) {
  return drawing(className, "-45 -45 90 90", "star");
}
