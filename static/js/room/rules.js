// Every rule with its explanation: a form for the host, and a list for everyone else.

import { element, find, setText } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { ask, confirmed, data, onRoster, redraw, seenBy } from "./controls.js";
import { optionInput, timerInput } from "./rule-inputs.js";
import { describeRules, timerLabel, valueLabel } from "./rule-words.js";

/** @import { Session } from "../session/session.js" */
/** @import { Option, Value } from "./data.js" */
/** @import { Seen } from "./controls.js" */

/** @param {Session} session */
export function mount(session) {
  const form = find("#rules-form");
  let changes = Promise.resolve();
  let waiting = 0;
  // One at a time, as each change is made to the rules that the last one left.
  form.onchange = ({ target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    const value = input.type === "checkbox" ? input.checked : JSON.parse(input.value);
    waiting++;
    changes = changes.then(async () => {
      await change(session, input.name, value);
      if (--waiting === 0) draw(seenBy(session));
    });
  };
  onRoster(session, (seen) => waiting || draw(seen));
}

/**
 * @param {Session} session
 * @param {string} name
 * @param {Value} value
 */
async function change(session, name, value) {
  const adults = name === "sips" && value === true;
  if (adults && !(await allAreAdults())) return;
  const { next_rules } = seenBy(session).table;
  const rules = name === "preset" ? { preset: value } : { ...next_rules, [name]: value };
  await ask(session, "configure", name === "timer" ? { turn_seconds: value } : { rules, adults });
}

function allAreAdults() {
  const age = { age: data.sipsAge };
  return confirmed(
    format(gettext("Is everyone at this table %(age)d or over?"), age),
    find("#sips-advice").textContent ?? "",
    format(gettext("Yes, all are %(age)d or over"), age),
  );
}

/** @param {Seen} seen */
function draw(seen) {
  const { table, you } = seen;
  const options = data.options.filter(({ name }) => name !== "sips" || table.kind === "private");
  const pending = options.some(({ name }) => table.rules[name] !== table.next_rules[name]);
  const inMatch = table.round > 0 && !table.sheet?.ends_match;
  const note = find("#rules-note");
  note.hidden = !pending && !(you.host && inMatch);
  setText(note, gettext("Changes to the rules apply from the next match."));

  const timer = row(
    gettext("Turn timer"),
    gettext("When time runs out, the turn is played for you."),
    you.host ? timerInput(table.turn_seconds) : shown(timerLabel(table.turn_seconds)),
  );
  const form = find("#rules-form");
  redraw(form, [presets(seen), timer, ...options.map((option) => optionRow(option, seen))]);

  /** @type {Record<string, Value | null>} */
  const values = { ...table.next_rules, preset: table.next_preset, timer: table.turn_seconds };
  for (const select of form.querySelectorAll("select")) {
    select.value = JSON.stringify(values[select.name]);
  }
  for (const input of form.querySelectorAll("input")) {
    const value = values[input.name];
    input.checked = value === true || JSON.stringify(value) === input.value;
  }
}

/** @param {Seen} seen */
function presets({ table, you }) {
  const { title, gist } = describeRules(you.host ? table.next_rules : table.rules);
  const summary = element(
    "div",
    {},
    element("h3", {}, title),
    element("p", { class: "muted" }, gist),
  );
  if (!you.host) return summary;
  const choices = data.presets.map(({ name, label }) => {
    const radio = { type: "radio", name: "preset", value: JSON.stringify(name), "data-key": name };
    return element("label", {}, element("input", radio), label);
  });
  const group = { class: "segmented", role: "radiogroup", "aria-label": gettext("Preset") };
  return element("div", { class: "stack" }, element("div", group, ...choices), summary);
}

/**
 * @param {Option} option
 * @param {Seen} seen
 */
function optionRow(option, { table, you }) {
  const now = table.rules[option.name];
  const next = table.next_rules[option.name];
  const value = you.host ? optionInput(option, next) : shown(valueLabel(option, now));
  const line = row(option.label, option.explanation, value);
  if (now !== next) {
    const text = you.host
      ? format(gettext("This match: %(value)s"), { value: valueLabel(option, now) })
      : format(gettext("Next match: %(value)s"), { value: valueLabel(option, next) });
    line.append(element("span", { class: "chip pending" }, text));
  }
  return line;
}

/**
 * @param {string} label
 * @param {string} explanation
 * @param {HTMLElement} value
 */
function row(label, explanation, value) {
  const tag = value.matches("input, select") ? "label" : "div";
  const words = [element("b", {}, label), value, element("small", {}, explanation)];
  return element(tag, { class: "rule" }, ...words);
}

/** @param {string} text */
function shown(text) {
  return element("span", { class: "value" }, text);
}
