/** Checks a finished round's deal against what this browser saw before the seed was known. */

import { commitmentTo, dealtHands } from "./deal.js";

/** @typedef {"passed" | "failed" | "unknown"} Verdict */

/**
 * What this browser kept. A check that needs something missing is "unknown".
 * @typedef {object} Remembered
 * @property {string | null} [commitment] The `next_commitment` shown before the deal.
 * @property {string | null} [contribution] The hex that it added, once the server acknowledged it.
 * @property {number | null} [seat] Its seat in that round.
 * @property {string[] | null} [hand] Its hand in the state that carried the `deal` event.
 */

/**
 * @typedef {object} Verdicts
 * @property {Verdict} commitment The seed is the one whose hash was shown beforehand.
 * @property {Verdict} contribution This browser's randomness went into the shuffle.
 * @property {Verdict} hand The hand that it was dealt follows from the seed and the contributions.
 * @property {Verdict} deal So does every hand in the file. Never "unknown".
 */

/**
 * @param {import("./deal.js").SavedRound} record The parsed file of the round.
 * @param {Remembered} remembered
 * @returns {Verdicts}
 */
export function checkDeal(record, { commitment, contribution, seat, hand } = {}) {
  const hash = commitmentTo(record.seed);
  const hands = dealtHands(record);
  /**
   * Without a remembered seat, any seat will do.
   * @template T
   * @param {T[]} bySeat
   */
  const own = (bySeat) => bySeat.filter((_, index) => index === (seat ?? index));

  return {
    commitment:
      hash === record.commitment.toLowerCase()
        ? judge(commitment, (shown) => shown.toLowerCase() === hash)
        : "failed",
    contribution: judge(contribution, (value) =>
      own(record.contributions).some((used) => used?.toLowerCase() === value.toLowerCase()),
    ),
    hand: judge(hand, (held) => own(hands).some((dealt) => written([dealt]) === written([held]))),
    deal: written(hands) === written(record.dealt) ? "passed" : "failed",
  };
}

/**
 * @template T
 * @param {T | null | undefined} known
 * @param {(known: T) => boolean} holds
 * @returns {Verdict}
 */
function judge(known, holds) {
  if (known === null || known === undefined) return "unknown";
  return holds(known) ? "passed" : "failed";
}

/** @param {string[][]} hands */
function written(hands) {
  return JSON.stringify(hands.map((hand) => [...hand].sort()));
}
