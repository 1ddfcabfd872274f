// The waiting room of a private table: sitting down, the rules in brief, and the first deal.

import { element, find, setAttributes, setText } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { showScreen } from "../shared/screens.js";
import { ask, data, onRoster, onTap, redraw, seenBy } from "./controls.js";
import { describeRules, timerLabel, valueLabel } from "./rule-words.js";

/** @import { Session } from "../session/session.js" */
/** @import { Roster } from "../session/wire.js" */
/** @import { Seen } from "./controls.js" */

/** @param {Session} session */
export function mount(session) {
  onTap(find("#start"), () => ask(session, "start"));
  let seating = false;
  onRoster(session, async (seen, { previous }) => {
    const { view, you } = seen;
    // Only the table's maker is seated unasked. Another of their tabs may get there first.
    const makerArrives = !previous && view.phase === "waiting" && you.host && you.can_sit;
    seating ||= makerArrives;
    draw(seen, seating);
    if (!makerArrives) return;
    await session.send("sit", data.profile).catch(() => {});
    seating = false;
    draw(seenBy(session), seating);
  });
}

/**
 * @param {Seen} seen
 * @param {boolean} seating
 */
function draw(seen, seating) {
  const { view, table, you } = seen;
  const screen = find("#waiting-room");
  showScreen(screen, view.phase === "waiting" && table.kind === "private");
  if (screen.hidden) return;
  const invited = you.can_sit && !seating;
  find("#join").hidden = find("#sit").hidden = !invited;
  find("#waiting-invite").hidden = invited;
  setAttributes(find("#start"), { hidden: !you.host, disabled: tooFew(table) });
  const taken = { count: table.seats.filter(Boolean).length, size: table.size };
  setText(find("#seats-taken"), format(gettext("Seats taken: %(count)d of %(size)d"), taken));
  setText(find("#waiting-status"), status(seen));
  setText(find("#rules-button"), you.host ? gettext("Change") : gettext("Details"));
  summariseRules(table);
}

/** @param {Roster} table */
function tooFew({ seats }) {
  return seats.filter(Boolean).length < 2;
}

/** @param {Seen} seen */
function status({ table, you }) {
  if (you.host) return tooFew(table) ? gettext("Invite a friend or add a computer player.") : "";
  if (you.can_sit) return "";
  return you.player ? gettext("Waiting for the host to deal…") : whyOnlyWatching(table);
}

/** @param {Roster} table */
export function whyOnlyWatching({ locked }) {
  return locked
    ? gettext("The table is locked. You can watch.")
    : gettext("The table is full. You can watch.");
}

/** @param {Roster} table */
function summariseRules({ rules, turn_seconds }) {
  const { title, gist, changed } = describeRules(rules);
  setText(find("#rules-name"), title);
  setText(find("#rules-gist"), gist);
  find("#sips-advice").hidden = !rules.sips;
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
