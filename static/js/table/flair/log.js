/** Puts each event into words, for the log. A screen reader speaks the log as it grows. */

import { cardLabel, colourName } from "../../shared/cards.js";
import { element, find, setText } from "../../shared/dom.js";
import { format, gettext, ngettext } from "../../shared/i18n.js";
import { playerName } from "../../shared/names.js";
import { preference } from "../../shared/preferences.js";
import { REACTIONS } from "../../shared/reactions.js";
import { takeOut } from "../hand.js";
import { directionText } from "../piles.js";
import { promptText } from "../prompt.js";

/** @import { TableEvent } from "../../session/wire.js" */
/** @import { Play } from "../play.js" */

const MOST_LINES = 6;

/** @param {Play} play */
export function mountLog(play) {
  const log = find("#log");
  play.onScene((scene, { events, previous }) => {
    if (events.some(({ type }) => type === "deal")) log.replaceChildren();
    for (const event of events) {
      const line = tell(event, scene);
      if (line) log.append(element("p", {}, line));
    }
    while (log.children.length > MOST_LINES) log.firstChild?.remove();
    const before = previous?.phase === "playing" ? [...(previous.hand ?? [])] : [];
    const drew = events.some((event) => event.type === "draw" && event.seat === scene.seat);
    const drawn = (scene.view.hand ?? []).filter((card) => drew && !takeOut(before, card));
    const cards = drawn.map(cardLabel).join(", ");
    const news = [
      cards && format(gettext("New in your hand: %(cards)s."), { cards }),
      scene.view.legal.length > 0 && promptText(scene),
      scene.view.legal.some((action) => action.startsWith("catch")) &&
        gettext("You can catch a missed call."),
    ];
    setText(find("#announcer"), news.filter(Boolean).join(" "));
  });
}

/**
 * @param {TableEvent} event
 * @param {{players: Parameters<typeof playerName>[0][]}} scene
 */
export function tell(event, { players }) {
  const nameOf = (/** @type {number} */ seat) => playerName(players[seat]);
  /** @type {(text: string, more?: Record<string, string | number>) => string} */
  const say = (text, more) =>
    format(text, { name: "seat" in event ? nameOf(event.seat) : "", ...more });
  switch (event.type) {
    case "deal":
      return say(gettext("The first card is %(card)s."), { card: cardLabel(event.card) });
    case "play": {
      const card = cardLabel(event.card);
      if (event.jumped) return say(gettext("%(name)s jumped in with %(card)s."), { card });
      if (event.card[0] === event.colour || !event.colour)
        return say(gettext("%(name)s played %(card)s."), { card });
      const colour = colourName(event.colour);
      return say(gettext("%(name)s played %(card)s and named %(colour)s."), { card, colour });
    }
    case "draw": {
      const n = event.count;
      return say(ngettext("%(name)s drew %(n)s card.", "%(name)s drew %(n)s cards.", n), { n });
    }
    case "pass":
      return say(gettext("%(name)s passed."));
    case "skip":
      return say(gettext("%(name)s misses a turn."));
    case "reverse":
      return directionText(event.direction);
    case "penalty":
      return say(gettext("%(name)s faces +%(total)s"), { total: event.total });
    case "challenge": {
      const text = event.guilty
        ? gettext("%(name)s challenged %(other)s and was right.")
        : gettext("%(name)s challenged %(other)s and was wrong.");
      return say(text, { other: nameOf(event.against) });
    }
    case "swap":
      return say(gettext("%(name)s swapped hands with %(other)s."), { other: nameOf(event.other) });
    case "rotate":
      return gettext("Every hand moved one seat on.");
    case "call":
      return say(gettext("%(name)s called ONO!"));
    case "catch":
      return event.by === null
        ? say(gettext("%(name)s forgot to call ONO."))
        : say(gettext("%(other)s caught %(name)s."), { other: nameOf(event.by) });
    case "reshuffle":
      return gettext("The discards were shuffled into a new pile.");
    case "win":
      return say(
        event.blocked
          ? gettext("Nobody can play: %(name)s wins on points.")
          : gettext("%(name)s wins!"),
      );
    case "timeout":
      return say(gettext("%(name)s ran out of time."));
    case "cover":
      return say(gettext("The computer plays for %(name)s."));
    case "react":
      return preference("reactions")
        ? say(gettext("%(name)s reacted: %(emoji)s"), REACTIONS[event.reaction])
        : null;
    case "expose":
      return null;
  }
}
