/**
 * The deal, as `docs/fair-deals.md` specifies it. The server has its own implementation:
 * a check is worth something only if it does not ask the server.
 */

import { sha256 } from "./sha256.js";

/**
 * The part of a saved round that decides the deal.
 * @typedef {object} SavedRound
 * @property {{hand_size: number, opening_effect: boolean, stacking: string}} rules
 * @property {string} commitment
 * @property {string} seed
 * @property {(string | null)[]} contributions
 * @property {number | null} starter
 * @property {string[][]} dealt
 */

const DOMAIN = new TextEncoder().encode("ONO deal 1");
const LOT_STREAM = 0;
const WORD_RANGE = 2 ** 32;

const SUIT = ["0", ...[..."123456789SV", "+2"].flatMap((face) => [face, face])];
const DECK = [
  ...[..."RYGB"].flatMap((colour) => SUIT.map((face) => colour + face)),
  ...["W", "W+4"].flatMap((card) => [card, card, card, card]),
];

/** @param {string} seed */
export function commitmentTo(seed) {
  return [...sha256(fromHex(seed))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * The hands before the first action, by seat.
 * @param {SavedRound} record
 */
export function dealtHands({ rules, seed, contributions, starter }) {
  const key = roundKey(seed, contributions);
  const seats = contributions.length;
  const inHands = seats * rules.hand_size;
  /** @param {string} card */
  const mayStay = (card) => (rules.opening_effect ? card !== "W+4" : /^[RYGB]\d$/.test(card));

  let cards = shuffled(DECK, key, 1);
  for (let number = 2; !mayStay(cards[inHands]); number++) {
    const kept = cards.slice(inHands).some(mayStay) ? inHands : 0;
    cards = [...cards.slice(0, kept), ...shuffled(cards.slice(kept), key, number)];
  }

  const hands = contributions.map((_, seat) =>
    cards.slice(seat * rules.hand_size, (seat + 1) * rules.hand_size),
  );
  // Where a +2 cannot be answered, one that is turned up is drawn before anyone acts.
  if (cards[inHands].endsWith("+2") && rules.stacking === "off") {
    const victim = starter ?? below(seats, words(key, LOT_STREAM));
    hands[victim].push(cards[inHands + 1], cards[inHands + 2]);
  }
  return hands;
}

/**
 * @param {string} seed
 * @param {(string | null)[]} contributions
 */
function roundKey(seed, contributions) {
  const parts = contributions.map((hex) => fromHex(hex ?? ""));
  return sha256([...DOMAIN, ...fromHex(seed), ...parts.flatMap((part) => [part.length, ...part])]);
}

/**
 * @param {string[]} cards
 * @param {Uint8Array} key
 * @param {number} number
 */
function shuffled(cards, key, number) {
  const order = [...cards];
  const stream = words(key, number);
  for (let place = order.length - 1; place > 0; place--) {
    const other = below(place + 1, stream);
    [order[place], order[other]] = [order[other], order[place]];
  }
  return order;
}

/**
 * @param {Uint8Array} key
 * @param {number} stream
 * @returns {Generator<number, never>}
 */
function* words(key, stream) {
  const input = Uint8Array.from([...key, ...new Uint8Array(8)]);
  const counters = new DataView(input.buffer, key.length);
  counters.setUint32(0, stream);
  for (let block = 0; ; block++) {
    counters.setUint32(4, block);
    const digest = new DataView(sha256(input).buffer);
    for (let offset = 0; offset < digest.byteLength; offset += 4) yield digest.getUint32(offset);
  }
}

/**
 * @param {number} bound
 * @param {Generator<number, never>} stream
 */
function below(bound, stream) {
  const limit = WORD_RANGE - (WORD_RANGE % bound);
  for (;;) {
    const word = stream.next().value;
    if (word < limit) return word % bound;
  }
}

/** @param {string} hex */
function fromHex(hex) {
  return (hex.match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16));
}
