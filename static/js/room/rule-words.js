// A table's rules in words.

import { format, gettext, ngettext } from "../shared/i18n.js";
import { data } from "./controls.js";

/**
 * Names the nearest preset, and the options that differ from it.
 * @param {import("../session/wire.js").Rules} rules
 */
export function describeRules(rules) {
  const [{ preset, changed }] = data.presets
    .map((preset) => ({
      preset,
      changed: data.options.filter(({ name }) => rules[name] !== preset.rules[name]),
    }))
    .sort((one, other) => one.changed.length - other.changed.length);
  const title = changed.length
    ? gettext("%(preset)s rules, with changes")
    : gettext("%(preset)s rules");
  return { title: format(title, { preset: preset.label }), gist: preset.explanation, changed };
}

/**
 * @param {import("./data.js").Option} option
 * @param {import("./data.js").Value} value
 */
export function valueLabel(option, value) {
  return option.choices.find((choice) => choice.value === value)?.label ?? String(value);
}

/** @param {number | null} seconds */
export function timerLabel(seconds) {
  if (seconds === null) return gettext("No timer");
  return format(ngettext("%(count)d second a turn", "%(count)d seconds a turn", seconds), {
    count: seconds,
  });
}
