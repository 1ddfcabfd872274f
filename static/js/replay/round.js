/** The round as the server's engine played it, fetched a part at a time. */

import { find } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";

/** @import { PlayingView, TableEvent } from "../session/wire.js" */

/**
 * @typedef {object} Step
 * @property {string[][]} hands
 * @property {Pick<PlayingView, "current" | "top" | "colour" | "direction" | "pending">} view
 * @property {TableEvent[]} events What led here from the step before.
 */

/** @typedef {{action: number, played: string, better: string}} Remark */

/** @type {{id: string, names: string[], part: number}} */
const round = JSON.parse(find("#round").textContent ?? "");

/** @type {Map<number, Promise<Step[]>>} */
const parts = new Map();

export const names = round.names;

/** @param {number} number */
export async function stepAt(number) {
  const index = Math.floor(number / round.part);
  const part = parts.get(index) ?? ask(`steps/${index}`);
  parts.set(index, part);
  part.catch(() => parts.delete(index));
  return /** @type {Step} */ ((await part)[number % round.part]);
}

/**
 * @param {number} seat
 * @returns {Promise<{remarks: Remark[], reviewed: number}>}
 */
export function reviewOf(seat) {
  return ask(`review/${seat}`);
}

/**
 * Rejects with an error whose message is for the player.
 * @param {string} path
 */
async function ask(path) {
  const answer = await fetch(`/api/replays/${round.id}/${path}/`)
    .then((response) => response.json())
    .catch(() => ({ error: gettext("The server cannot be reached.") }));
  if (answer.error) throw new Error(answer.error);
  return answer;
}
