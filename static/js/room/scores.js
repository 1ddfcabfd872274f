// The score sheet's table: the hands left, their points, and the match totals.

import { avatarElement, cardElement } from "../shared/cards.js";
import { element } from "../shared/dom.js";
import { format, gettext, ngettext } from "../shared/i18n.js";
import { playerName } from "../shared/names.js";
import { teamName } from "./players.js";

/** @import { OverView, Sheet, SheetRow } from "../session/wire.js" */

/**
 * The parts of a `table` element. The leaders come first, and partners together.
 * @param {OverView} view
 * @param {Sheet} sheet
 * @param {string | null} own
 */
export function scoreTable(view, sheet, own) {
  const { target } = sheet.rules;
  const titles = [gettext("Cards left"), gettext("Worth")];
  if (target) titles.push(format(gettext("Match to %(target)d"), { target }));
  const head = element("tr", {}, ...titles.map((title) => element("th", { scope: "col" }, title)));

  const ranked = [...sheet.rows].sort(
    (one, other) =>
      other.score - one.score ||
      Number(other.won) - Number(one.won) ||
      Number(one.side) - Number(other.side) ||
      one.points - other.points,
  );
  const rows = ranked.map((row) => {
    const sips = view.sips[sheet.rows.indexOf(row)];
    const line = element(
      "tr",
      { "data-won": row.won, "data-side": row.side },
      element("th", { scope: "row" }, entrant(row, row.id === own, sips)),
      element("td", {}, String(row.points)),
    );
    if (target) line.append(total(row.score, target));
    return line;
  });
  return [element("thead", {}, head), element("tbody", {}, ...rows)];
}

/**
 * @param {SheetRow} row
 * @param {boolean} own
 * @param {number | undefined} sips
 */
function entrant(row, own, sips) {
  const chips = [
    own && gettext("You"),
    row.level && gettext("Computer"),
    row.side !== null && teamName(row.side),
    sips !== undefined &&
      format(ngettext("%(count)d sip", "%(count)d sips", sips), { count: sips }),
  ].filter((text) => typeof text === "string");
  return element(
    "div",
    { class: "entrant", "data-player": row.id },
    avatarElement(row.avatar),
    element(
      "div",
      { class: "cluster" },
      element("bdi", {}, playerName(row)),
      ...chips.map((text) => element("span", { class: "chip" }, text)),
    ),
    element("div", { class: "left-over" }, ...row.hand.map(cardElement)),
  );
}

/**
 * @param {number} score
 * @param {number} target
 */
function total(score, target) {
  const bar = element("progress", { max: target, value: score, "aria-hidden": "true" });
  return element("td", { class: "total" }, String(score), bar);
}
