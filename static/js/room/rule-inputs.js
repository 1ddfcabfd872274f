// The control for each kind of option. Its value is JSON, so numbers and null keep their type.

import { element } from "../shared/dom.js";
import { data } from "./controls.js";
import { timerLabel, valueLabel } from "./rule-words.js";

/** @import { Option, Value } from "./data.js" */

// A longer range of numbers is offered in steps.
const MOST_STEPS = 20;

/**
 * @param {Option} option
 * @param {Value} current
 */
export function optionInput(option, current) {
  const { name, kind, choices } = option;
  if (kind === "switch") {
    const attributes = { type: "checkbox", role: "switch", class: "switch" };
    return element("input", { ...attributes, name, "data-key": name });
  }
  const values =
    kind === "choice" ? choices.map(({ value }) => value) : among(steps(option), Number(current));
  return select(name, values, (value) => valueLabel(option, value));
}

/** @param {number | null} current */
export function timerInput(current) {
  const seconds = current === null ? data.turnSeconds : among(data.turnSeconds, current);
  return select("timer", [...seconds, null], timerLabel);
}

/** @param {Option} option */
function steps(option) {
  const least = Number(option.least);
  const range = Number(option.most) - least;
  const step = Math.ceil(range / MOST_STEPS);
  return Array.from({ length: Math.floor(range / step) + 1 }, (_, index) => least + index * step);
}

/**
 * A program can have set a value that the form does not offer.
 * @param {number[]} offered
 * @param {number} current
 */
function among(offered, current) {
  return [...new Set([...offered, current])].sort((one, other) => one - other);
}

/**
 * @template T
 * @param {string} name
 * @param {T[]} values
 * @param {(value: T) => string} labelOf
 */
function select(name, values, labelOf) {
  const choices = values.map((each) =>
    element("option", { value: JSON.stringify(each) }, labelOf(each)),
  );
  return element("select", { name, "data-key": name }, ...choices);
}
