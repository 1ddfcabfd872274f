/** Small helpers for building the page. Text given to them always stays text. */

const SVG = "http://www.w3.org/2000/svg";
const TOAST_MILLISECONDS = 3500;

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * Sets each attribute that differs. False, null and undefined remove one.
 * @param {Element} node
 * @param {Attributes} attributes
 */
export function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : String(value);
    if (value === false || value == null) node.removeAttribute(name);
    else if (node.getAttribute(name) !== text) node.setAttribute(name, text);
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  setAttributes(node, attributes);
  node.append(...children);
  return node;
}

/**
 * A picture made of pieces of the page's art, hidden from screen readers.
 * @param {string} className
 * @param {string} viewBox
 * @param {string[]} pieces Their ids in templates/art/.
 */
export function drawing(className, viewBox, ...pieces) {
  const svg = document.createElementNS(SVG, "svg");
  setAttributes(svg, { class: className, viewBox, "aria-hidden": "true" });
  for (const piece of pieces) {
    svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#${piece}`);
  }
  return svg;
}

/**
 * An element that the page's template is known to hold.
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement}
 */
export function find(selector, within = document) {
  const found = within.querySelector(selector);
  if (!found) throw new Error(`Nothing matches ${selector}`);
  return /** @type {HTMLElement} */ (found);
}

/**
 * Leaves equal text alone, so that a screen reader does not say it again.
 * @param {Element} node
 * @param {string | number} text
 */
export function setText(node, text) {
  if (node.textContent !== String(text)) node.textContent = String(text);
}

/**
 * Shows a short message for a moment, in place of the last. It takes no taps.
 * @param {string} text
 */
export function toast(text) {
  const message = element("p", { class: "toast" }, text);
  find("#toasts").replaceChildren(message);
  setTimeout(() => message.remove(), TOAST_MILLISECONDS);
}

/**
 * Sets CSS variables, named without their dashes.
 * @param {HTMLElement | SVGElement} node
 * @param {Record<string, string | number>} properties
 */
export function setProperties(node, properties) {
  for (const [name, value] of Object.entries(properties)) {
    node.style.setProperty(`--${name}`, String(value));
  }
}
