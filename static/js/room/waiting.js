// The waiting room of a private table: sitting down, the rules in brief, and the first deal.

import { element, find, setText } from "../shared/dom.js";
import { format, gettext, ngettext } from "../shared/i18n.js";
import { ask, data, onRoster, onTap, redraw } from "./controls.js";

/** @import { Session } from "../session/session.js" */
/** @import { Roster } from "../session/wire.js" */
/** @import { Seen } from "./controls.js" */

/** @param {Session} session */
export function mount(session) {
  onTap(find("#start"), () => ask(session, "start"));
  onRoster(session, ({ view, you }, { previous }) => {
    if (previous || view.phase !== "waiting" || !(you.host && you.can_sit)) return;
    // Only the table's maker is seated unasked. Another of their tabs may get there first.
    session.send("sit", data.profile).catch(() => {});
  });
  onRoster(session, draw);
}

/** @param {Seen} seen */
function draw(seen) {
  const { view, table, you } = seen;
  const screen = find("#waiting-room");
  screen.hidden = view.phase !== "waiting" || table.kind !== "private";
  if (screen.hidden) return;
  const invited = you.can_sit && !you.host;
  find("#join").hidden = find("#sit").hidden = !invited;
  find("#waiting-invite").hidden = invited;
  find("#start").hidden = !you.host;
  setText(find("#waiting-status"), status(seen));
  setText(find("#rules-button"), you.host ? gettext("Change") : gettext("Details"));
  summariseRules(table);
}

/** @param {Seen} seen */
function status({ table, you }) {
  if (you.host) {
    const alone = table.seats.filter(Boolean).length < 2;
    return alone ? gettext("Invite a friend or add a computer player.") : "";
  }
  if (you.can_sit) return "";
  if (you.player) return gettext("Waiting for the host to deal…");
  return table.locked
    ? gettext("The table is locked. You can watch.")
    : gettext("The table is full. You can watch.");
}

/**
 * Names the nearest preset, and what differs from it.
 * @param {Roster} table
 */
function summariseRules({ rules, turn_seconds }) {
  const [{ preset, changed }] = data.presets
    .map((preset) => ({
      preset,
      changed: data.options.filter(({ name }) => rules[name] !== preset.rules[name]),
    }))
    .sort((one, other) => one.changed.length - other.changed.length);
  const title = changed.length
    ? gettext("%(preset)s rules, with changes")
    : gettext("%(preset)s rules");
  setText(find("#rules-name"), format(title, { preset: preset.label }));
  setText(find("#rules-gist"), preset.explanation);
  const changes = changed.map((option) =>
    format(gettext("%(option)s: %(value)s"), {
      option: option.label,
      value: valueLabel(option, rules[option.name]),
    }),
  );
  redraw(
    find("#rules-changes"),
    [...changes, timerLabel(turn_seconds)].map((text) => element("li", { class: "chip" }, text)),
  );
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
