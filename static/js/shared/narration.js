/** Puts what happens at a table into words. */

import { cardLabel, colourName } from "./cards.js";
import { format, gettext, ngettext } from "./i18n.js";
import { directionText, playerName } from "./names.js";
import { preference } from "./preferences.js";
import { REACTIONS } from "./reactions.js";

/** @import { TableEvent } from "../session/wire.js" */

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
