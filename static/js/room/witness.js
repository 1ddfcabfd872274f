// Adds this browser's randomness to each deal, and keeps what it saw for "Check this deal".

import { randomHex } from "../session/session.js";
import { store, stored } from "../shared/preferences.js";

/** @import { Session } from "../session/session.js" */

/**
 * @typedef {object} Facts
 * @property {string} commitment The first one shown for the round.
 * @property {string} offered The randomness that was sent.
 * @property {string} accepted The randomness that the server acknowledged.
 * @property {{seat: number, hand: string[]}} dealt
 */

const PREFIX = "ono-deal:";
const KEPT_FACTS = 200;
const CONTRIBUTION_BYTES = 32;

/** @type {Map<string, string>} For a browser that blocks storage. */
const thisPage = new Map();

/** @param {Session} session */
export function witnessDeals(session) {
  let offeredFor = "";
  forgetOldFacts();
  session.onState(({ events, roster }) => {
    const { view, table, you, code } = session;
    if (!(roster && view && table && you)) return;
    const next = table.round + 1;
    if (!recall(code, next, "commitment")) note(code, next, "commitment", view.next_commitment);
    if (view.phase !== "waiting" && view.hand && events.some(({ type }) => type === "deal")) {
      note(code, table.round, "dealt", { seat: Number(view.seat), hand: view.hand });
    }
    // Whoever gets up takes their contribution with them.
    if (!you.player && recall(code, next, "accepted")) note(code, next, "accepted", "");

    const deal = `${you.player} ${view.next_commitment}`;
    if (!you.player || you.contributed) offeredFor = "";
    else if (offeredFor !== deal) {
      offeredFor = deal;
      contribute(session, next, view.next_commitment);
    }
  });
}

/**
 * @template {keyof Facts} Name
 * @param {string} code
 * @param {number} round
 * @param {Name} name
 * @returns {Facts[Name] | null}
 */
export function recall(code, round, name) {
  const key = keyOf(code, round, name);
  return JSON.parse(thisPage.get(key) ?? stored(key) ?? "{}").fact || null;
}

/**
 * @param {Session} session
 * @param {number} round
 * @param {string} commitment
 */
function contribute(session, round, commitment) {
  // Never a value that the server has seen: it may have chosen a new seed since.
  const value = randomHex(CONTRIBUTION_BYTES);
  note(session.code, round, "offered", value);
  session.send("contribute", { commitment, value }).then(
    () => note(session.code, round, "accepted", value),
    // Another tab, or the deal, came first.
    () => {},
  );
}

/**
 * Each fact has a key of its own, so that two tabs cannot overwrite each other's.
 * @template {keyof Facts} Name
 * @param {string} code
 * @param {number} round
 * @param {Name} name
 * @param {Facts[Name]} fact
 */
function note(code, round, name, fact) {
  const key = keyOf(code, round, name);
  const text = JSON.stringify({ at: Date.now(), fact });
  store(key, text);
  if (stored(key) !== text) thisPage.set(key, text);
}

/**
 * @param {string} code
 * @param {number} round
 * @param {string} name
 */
function keyOf(code, round, name) {
  return `${PREFIX}${code}:${round}:${name}`;
}

function forgetOldFacts() {
  try {
    const facts = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    facts.sort(([, one], [, other]) => JSON.parse(other).at - JSON.parse(one).at);
    for (const [key] of facts.slice(KEPT_FACTS)) localStorage.removeItem(key);
  } catch {
    // Storage is blocked, so there is nothing to forget.
  }
}
