/** Gives each event its moment. The table is already drawn as it now is: nothing waits for these. */

import { avatarElement, shapeElement, starElement } from "../../shared/cards.js";
import { drawing, element, find } from "../../shared/dom.js";
import { format, gettext } from "../../shared/i18n.js";
import { playerName } from "../../shared/names.js";
import { preference } from "../../shared/preferences.js";
import { REACTIONS } from "../../shared/reactions.js";
import { WIN_MILLISECONDS } from "../play.js";
import { centreOf, confetti, fly, land, pop, stamp } from "./effects.js";

/** @import { TableEvent } from "../../session/wire.js" */
/** @import { Play, Scene } from "../play.js" */
/** @import { Point } from "./effects.js" */
/** @typedef {{seats: Point[], hands: Point[], pile: Point, discards: Point, middle: Point}} Places */

const AFTER_LANDING = 220;

/** @param {Play} play */
export function mountMotion(play) {
  /** @type {Places | undefined} As of the last frame, since measuring in mid-change is slow. */
  let places;
  /** @type {Element | null} */
  let landed = null;
  /** @type {Point | undefined} */
  let tapped;
  /** @type {(from: Point | undefined, scale: number) => void} */
  const landTop = (from, scale) => {
    const { top } = play.piles;
    if (top && top !== landed && from && places) land(top, from, places.discards, scale);
    landed = top;
  };
  addEventListener(
    "click",
    ({ target }) => {
      const slot = /** @type {Element} */ (target).closest(".slot");
      if (slot) tapped = centreOf(slot);
    },
    true,
  );
  play.moves.addEventListener("change", () => play.piles.early && landTop(tapped, 1));
  play.onScene((scene, { events }) => {
    if (document.hidden) return;
    const last = events.findLast((event) => event.type === "play");
    if (last) landTop(places?.hands[last.seat], 0.35);
    afterThisFrame(() => {
      if (play.seats.all.length !== scene.players.length) return;
      places = measure(play, scene);
      for (const event of events) stage(event, scene, places);
    });
  });
}

/** @param {() => void} work */
function afterThisFrame(work) {
  requestAnimationFrame(() => setTimeout(work));
}

/**
 * @param {Play} play
 * @param {Scene} scene
 * @returns {Places}
 */
function measure(play, scene) {
  const seats = play.seats.all.map((seat) => centreOf(find(".avatar", seat)));
  const [pile, discards, middle, own] = ["#pile", "#discards", "#centre", "#hand"].map((id) =>
    centreOf(find(id)),
  );
  return {
    seats,
    hands: seats.map((at, seat) => (seat === scene.seat ? own : at)),
    pile,
    discards,
    middle,
  };
}

/**
 * @param {TableEvent} event
 * @param {Scene} scene
 * @param {Places} places
 */
function stage(event, scene, { seats, hands, pile, discards, middle }) {
  const { colour } = scene.view;
  const delay = AFTER_LANDING;
  switch (event.type) {
    case "deal":
      for (const [seat, at] of hands.entries())
        fly(Math.ceil(18 / hands.length), pile, at, seat * 40);
      break;
    case "play":
      if (event.jumped) stamp(seats[event.seat], gettext("Jump in!"), { colour, size: 0.75 });
      if (event.colour && event.colour !== event.card[0])
        stamp(middle, shapeElement(event.colour), { colour, delay });
      break;
    case "draw":
      fly(event.count, pile, hands[event.seat], event.reason === "turn" ? 0 : delay);
      if (event.count > 1 && event.reason !== "catch")
        stamp(seats[event.seat], `+${event.count}`, { colour: "R", size: 0.8, delay });
      break;
    case "skip":
      stamp(seats[event.seat], sign("S"), { colour: "R", size: 0.8, delay });
      break;
    case "reverse":
      stamp(middle, sign("V"), { colour, size: 1.3, delay });
      break;
    case "penalty":
      stamp(seats[event.seat], `+${event.total}`, {
        colour: "R",
        size: Math.min(1.5, 0.7 + event.total / 16),
        delay,
      });
      break;
    case "challenge":
      stamp(middle, event.guilty ? gettext("Guilty!") : gettext("Not guilty!"), {
        colour: event.guilty ? "R" : "G",
        size: 1.3,
      });
      break;
    case "swap":
      fly(5, hands[event.seat], hands[event.other], delay);
      fly(5, hands[event.other], hands[event.seat], delay);
      stamp(middle, gettext("Swap!"), { colour, size: 1.2, delay });
      break;
    case "rotate":
      for (const [seat, at] of hands.entries())
        fly(2, at, hands[(seat + event.direction + hands.length) % hands.length], delay);
      stamp(middle, gettext("Swap!"), { colour, size: 1.2, delay });
      break;
    case "call":
      stamp(seats[event.seat], gettext("ONO!"), { size: 1.2 });
      break;
    case "catch":
      stamp(seats[event.seat], gettext("Caught!"), { colour: "R" });
      break;
    case "reshuffle":
      fly(event.count, discards, pile);
      break;
    case "win":
      pop(victory(scene, event.seat), middle, WIN_MILLISECONDS - delay, delay);
      confetti(middle);
      break;
    case "react": {
      const bubble = element("div", { class: "reaction" }, REACTIONS[event.reaction].emoji);
      const { x, y } = seats[event.seat];
      if (preference("reactions")) pop(bubble, { x: x + 26, y: y - 22 }, 2200);
    }
  }
}

/** @param {string} face */
function sign(face) {
  return drawing("sign", "-26 -26 52 52", `sign-${face}`);
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function victory({ players, seat: mine }, seat) {
  const winner = players[seat];
  const onMySide = mine !== null && winner.side != null && players[mine].side === winner.side;
  let text = format(gettext("%(name)s wins!"), { name: playerName(winner) });
  if (onMySide) text = gettext("Your team wins!");
  else if (seat === mine) text = gettext("You win!");
  return element(
    "div",
    { class: "victory" },
    starElement("rays"),
    avatarElement(winner.avatar),
    element("p", {}, text),
  );
}
