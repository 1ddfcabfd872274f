/** Things that appear over the table for a moment. Under reduced motion they appear and hold still. */

import { shapeElement, starElement } from "../../shared/cards.js";
import { element, find, setProperties } from "../../shared/dom.js";

/** @typedef {{x: number, y: number}} Point */

const MOST_AT_ONCE = 70;
const MOST_CARDS_IN_A_FLIGHT = 6;
const CONFETTI_WAVES = 12;
const EASE_OUT = "cubic-bezier(.2,.8,.3,1)";

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {Element} node
 * @returns {Point}
 */
export function centreOf(node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * Brings a card that is already in its place there from somewhere else.
 * @param {Element} card
 * @param {Point} from
 * @param {Point} to
 * @param {number} scale Its size as it sets off.
 */
export function land(card, from, to, scale) {
  if (stillness.matches) return;
  const transform = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${scale}) rotate(-30deg)`;
  card.animate([{ transform, offset: 0 }], { duration: 380, easing: EASE_OUT });
}

/**
 * Sends cards, face down, from one place to another.
 * @param {number} count
 * @param {Point} from
 * @param {Point} to
 * @param {number} [delay]
 */
export function fly(count, from, to, delay = 0) {
  if (stillness.matches) return;
  const there = `translate(${to.x - from.x}px, ${to.y - from.y}px)`;
  for (let card = 0; card < Math.min(count, MOST_CARDS_IN_A_FLIGHT); card++) {
    const frames = [
      { opacity: 1, offset: 0.9 },
      { opacity: 0, transform: `${there} rotate(${160 + card * 15}deg) scale(.6)` },
    ];
    const timing = { duration: 480, easing: "ease-in-out" };
    setTimeout(
      () => show(element("div", { class: "flying" }), from, frames, timing),
      delay + card * 85,
    );
  }
}

/**
 * A star with words or a sign on it.
 * @param {Point} at
 * @param {string | Element} content
 * @param {{colour?: string | null, size?: number, delay?: number}} [look]
 */
export function stamp(at, content, { colour, size = 1, delay = 0 } = {}) {
  const face = typeof content === "string" ? element("span", {}, content) : content;
  const node = element(
    "div",
    { class: "stamp", "data-colour": colour },
    starElement("burst"),
    face,
  );
  setProperties(node, { size });
  pop(node, at, 1100, delay);
}

/**
 * @param {HTMLElement} node
 * @param {Point} at
 * @param {number} duration
 * @param {number} [delay]
 */
export function pop(node, at, duration, delay = 0) {
  const sudden = 170 / duration;
  const frames = [
    { opacity: 0, transform: "scale(.2) rotate(-30deg)" },
    { opacity: 1, transform: "scale(1.2) rotate(3deg)", offset: sudden },
    { opacity: 1, transform: "rotate(-4deg)", offset: sudden * 1.8 },
    { opacity: 1, transform: "rotate(-4deg)", offset: 1 - sudden },
    { opacity: 0, transform: "scale(1.25)" },
  ];
  // A seat at the edge would push half of it off the screen.
  const inside = { x: Math.min(Math.max(at.x, 50), innerWidth - 50), y: Math.max(at.y, 40) };
  setTimeout(() => show(node, inside, stillness.matches ? [] : frames, { duration }), delay);
}

/** @param {Point} from */
export function confetti(from) {
  if (stillness.matches) return;
  for (let wave = 0; wave < CONFETTI_WAVES; wave++)
    setTimeout(() => confettiWave(from), 200 + wave * 45);
}

/** @param {Point} from */
function confettiWave(from) {
  for (const colour of "RYGB") {
    const node = element("div", { class: "confetti", "data-colour": colour }, shapeElement(colour));
    const x = (Math.random() - 0.5) * innerWidth;
    const y = (Math.random() - 0.75) * innerHeight * 0.6;
    const frames = [
      { transform: "scale(0)", easing: EASE_OUT },
      {
        transform: `translate(${x}px, ${y}px) rotate(${x}deg)`,
        opacity: 1,
        offset: 0.35,
        easing: "ease-in",
      },
      {
        transform: `translate(${x * 1.2}px, ${y + innerHeight * 0.7}px) rotate(${x * 3}deg)`,
        opacity: 0,
      },
    ];
    show(node, from, frames, { duration: 1200 + Math.random() * 400 });
  }
}

/**
 * @param {HTMLElement} node
 * @param {Point} at
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} timing
 */
function show(node, at, frames, timing) {
  const layer = find("#effects");
  // In a burst the oldest give way, so what is shown is never behind the game.
  if (layer.children.length >= MOST_AT_ONCE) layer.firstChild?.remove();
  node.style.translate = `calc(${at.x}px - 50%) calc(${at.y}px - 50%)`;
  layer.append(node);
  node.animate(frames, { ...timing, fill: "forwards" }).onfinish = () => node.remove();
}
