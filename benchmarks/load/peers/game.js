// The default ONO rules, as plainly as they can be written: the work that each Node peer does per move.
const COLOURS = [..."RYGB"];
const FACES = [..."123456789", "S", "V", "+2"];
const DECK = [
  ...COLOURS.flatMap((c) => ["0", ...FACES, ...FACES].map((face) => c + face)),
  ...Array(4).fill(["W", "W+4"]).flat(),
];

function shuffled(cards) {
  const out = [...cards];
  for (let i = out.length - 1; i > 0; i--) {
    const j = Math.floor(Math.random() * (i + 1));
    [out[i], out[j]] = [out[j], out[i]];
  }
  return out;
}

export function deal(seats) {
  const pile = shuffled(DECK);
  const hands = Array.from({ length: seats }, () => pile.splice(0, 7));
  const [top] = pile.splice(
    pile.findIndex((card) => /^[RYGB]\d$/.test(card)),
    1,
  );
  return {
    pile,
    hands,
    discard: [top],
    colour: top[0],
    current: 0,
    direction: 1,
    pending: 0,
    drawn: false,
  };
}

export function legal(game, seat) {
  if (seat !== game.current) return [];
  const top = game.discard.at(-1);
  const fits = game.pending
    ? (card) => card === "W+4" || (card.endsWith("+2") && top !== "W+4")
    : (card) => card[0] === "W" || card[0] === game.colour || card.slice(1) === top.slice(1);
  const plays = [...new Set(game.hands[seat])]
    .filter(fits)
    .flatMap((card) =>
      card[0] === "W" ? COLOURS.map((c) => `play ${card} ${c}`) : [`play ${card}`],
    );
  return [...plays, game.drawn ? "pass" : "draw"];
}

function advance(game, steps) {
  const seats = game.hands.length;
  game.current = (game.current + steps * game.direction + 2 * seats) % seats;
  game.drawn = false;
}

/** Changes `game` in place, dealing again after a win. Returns false for an illegal action. */
export function act(game, seat, text) {
  const action = text.replace(/ ono$/, "");
  if (!legal(game, seat).includes(action)) return false;
  const [verb, card, named] = action.split(" ");
  const hand = game.hands[seat];
  if (verb === "pass") advance(game, 1);
  if (verb === "draw") {
    const count = game.pending || 1;
    if (game.pile.length < count)
      game.pile.push(...shuffled(game.discard.splice(0, game.discard.length - 1)));
    hand.push(...game.pile.splice(0, count));
    if (game.pending) advance(game, 1);
    else game.drawn = true;
    game.pending = 0;
  }
  if (verb === "play") {
    hand.splice(hand.indexOf(card), 1);
    game.discard.push(card);
    game.colour = named ?? card[0];
    if (card.includes("+")) game.pending += Number(card.at(-1));
    if (card[1] === "V") game.direction *= -1;
    advance(game, card[1] === "S" ? 2 : 1);
    if (!hand.length) Object.assign(game, deal(game.hands.length));
  }
  return true;
}

export function view(game, seat) {
  const { colour, current, direction, pending } = game;
  return {
    phase: "playing",
    seat,
    colour,
    current,
    direction,
    pending,
    top: game.discard.at(-1),
    pile: game.pile.length,
    hand: game.hands[seat],
    counts: game.hands.map((hand) => hand.length),
    legal: legal(game, seat),
  };
}
