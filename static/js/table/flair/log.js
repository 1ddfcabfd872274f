/** The log of what has just happened. A screen reader speaks it as it grows. */

import { cardLabel } from "../../shared/cards.js";
import { element, find, setText } from "../../shared/dom.js";
import { format, gettext } from "../../shared/i18n.js";
import { tell } from "../../shared/narration.js";
import { takeOut } from "../hand.js";
import { promptText } from "../prompt.js";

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
