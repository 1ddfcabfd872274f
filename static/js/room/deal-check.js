// "Check this deal": compares the finished round with what this browser saw, and says what it found.

import { checkDeal } from "../fair/check.js";
import { element, find, setText } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { icon, seenBy } from "./controls.js";
import { recall } from "./witness.js";

/** @import { Session } from "../session/session.js" */
/** @import { Remembered, Verdict, Verdicts } from "../fair/check.js" */
/** @import { SavedRound } from "../fair/deal.js" */

/** @type {Record<keyof Verdicts, Partial<Record<Verdict, string>>>} */
const FINDINGS = {
  commitment: {
    passed: gettext(
      "The seed matches the fingerprint that this browser was shown before the deal.",
    ),
    failed: gettext("The seed does not match the fingerprint that was published before the deal."),
    unknown: gettext("This browser was not here before the deal, so it saw no fingerprint."),
  },
  contribution: {
    passed: gettext("This browser’s own randomness went into the shuffle."),
    failed: gettext("The server accepted this browser’s randomness, but did not use it."),
    unknown: gettext("This browser added no randomness to this deal."),
  },
  hand: {
    passed: gettext("The hand that you were dealt follows from that shuffle."),
    failed: gettext("The hand that you were dealt does not follow from the shuffle."),
    unknown: gettext("This browser did not see a hand being dealt to you."),
  },
  deal: {
    passed: gettext("Every hand in the saved round follows from the seed and the randomness."),
    failed: gettext("The hands in the saved round do not follow from the seed and the randomness."),
  },
};

/** @param {Session} session */
export async function open(session) {
  const { table, you } = seenBy(session);
  const seat = table.sheet?.rows.findIndex(({ id }) => id === you.player) ?? -1;
  conclude(gettext("Checking…"), "unknown");
  find("#checks").replaceChildren();

  const record = await savedRound(table.code, table.round);
  if (!record)
    return conclude(gettext("The round could not be fetched. Please try again."), "unknown");
  const verdicts = checkDeal(record, remembered(table.code, table.round, seat, record));

  const contributed = record.contributions.some(Boolean);
  find("#what-it-proves").hidden = !contributed;
  find("#no-randomness").hidden = contributed;
  const names = /** @type {(keyof Verdicts)[]} */ (Object.keys(FINDINGS));
  find("#checks").replaceChildren(...names.map((name) => finding(name, verdicts[name])));
  const all = Object.values(verdicts);
  if (all.includes("failed")) {
    conclude(
      gettext("This deal fails the check. Download the round to keep the evidence."),
      "failed",
    );
  } else if (all.includes("unknown")) {
    conclude(
      gettext("Nothing is wrong in what this browser could check, but it did not see everything."),
      "unknown",
    );
  } else {
    conclude(gettext("This deal passes every check."), "passed");
  }
}

/**
 * @param {string} code
 * @param {number} round
 * @returns {Promise<SavedRound | null>}
 */
async function savedRound(code, round) {
  const response = await fetch(`/api/tables/${code}/rounds/${round}/`).catch(() => null);
  return response?.ok ? response.json() : null;
}

/**
 * @param {string} code
 * @param {number} round
 * @param {number} seatOnSheet Negative for someone who is not on it.
 * @param {SavedRound} record
 * @returns {Remembered}
 */
function remembered(code, round, seatOnSheet, record) {
  const dealt = recall(code, round, "dealt");
  const seat = dealt?.seat ?? (seatOnSheet < 0 ? null : seatOnSheet);
  // Only an acknowledged value, from someone who was dealt in, had to be used.
  const promised = seat === null ? null : recall(code, round, "accepted");
  const offered = recall(code, round, "offered");
  return {
    commitment: recall(code, round, "commitment"),
    contribution: promised ?? (record.contributions.includes(offered) ? offered : null),
    seat,
    hand: dealt?.hand,
  };
}

/**
 * @param {keyof Verdicts} name
 * @param {Verdict} verdict
 */
function finding(name, verdict) {
  const mark = icon(verdict === "failed" ? "close" : verdict);
  return element("li", { "data-verdict": verdict }, mark, FINDINGS[name][verdict] ?? "");
}

/**
 * @param {string} text
 * @param {Verdict} verdict
 */
function conclude(text, verdict) {
  setText(find("#verdict"), text);
  find("#verdict").dataset.verdict = verdict;
}
