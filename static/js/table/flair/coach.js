/** Help in place: each first-time hint once, and in practice a suggested move. */

import { cardLabel, colourName } from "../../shared/cards.js";
import { find, setAttributes, setText, toast } from "../../shared/dom.js";
import { format, gettext } from "../../shared/i18n.js";
import { playerName } from "../../shared/names.js";
import { preference, store, stored } from "../../shared/preferences.js";
import { cardOf } from "../moves.js";

/** @import { RoundView } from "../../session/wire.js" */
/** @import { Play, Scene } from "../play.js" */

const SEEN = "ono-hints-seen";

/** @type {Record<string, [(view: RoundView) => boolean, string]>} The most urgent first. */
const HINTS = {
  call: [
    ({ hand, legal }) => hand?.length === 2 && legal.some(cardOf),
    gettext("Tap ONO! before you play down to one card."),
  ],
  catch: [
    ({ legal }) => legal.some((action) => action.startsWith("catch")),
    gettext("Someone forgot to call ONO. Catch them!"),
  ],
  jump: [
    ({ legal, seat, current }) => seat !== current && legal.some(cardOf),
    gettext("You hold the very same card, so you may play it out of turn."),
  ],
  challenge: [
    ({ legal }) => legal.includes("challenge"),
    gettext("Challenge if you think they held the colour before the +4."),
  ],
  answer: [
    ({ legal, pending }) => pending > 0 && legal.some(cardOf),
    gettext("Play a glowing card to pass the penalty on."),
  ],
  play: [
    ({ legal }) => legal.some(cardOf),
    gettext("Tap a glowing card: it matches the colour, number or symbol."),
  ],
  draw: [
    ({ legal, pending }) => !pending && legal.includes("draw") && !legal.some(cardOf),
    gettext("Nothing fits. Tap the pile to draw a card."),
  ],
};

/** @param {Play} play */
export function mountCoach(play) {
  const seen = new Set(stored(SEEN)?.split(" "));
  /** @type {string | undefined} */
  let shown;
  const hint = () => {
    const view = play.scene?.view;
    const applies = (/** @type {string} */ name) =>
      view && preference("hints") && HINTS[name][0](view);
    if (shown && !applies(shown)) shown = undefined;
    shown ??= Object.keys(HINTS).find((name) => !seen.has(name) && applies(name));
    if (shown && !seen.has(shown)) store(SEEN, [...seen.add(shown)].join(" "));
    setText(find("#coach"), shown ? HINTS[shown][1] : "");
  };
  document.addEventListener("preference", hint);
  play.onScene(({ view, table }, { previous }) => {
    find("#hint").hidden = table.kind !== "practice" || view.phase !== "playing";
    if (previous?.phase !== "playing" || previous.turn !== view.turn) {
      shown = undefined;
      find("#play").querySelector("[data-suggested]")?.removeAttribute("data-suggested");
    }
    hint();
  });
  find("#hint").addEventListener("click", () =>
    suggest(play).catch((error) => toast(error.message)),
  );
}

/** @param {Play} play */
async function suggest(play) {
  const { action, turn } = await play.session.send("hint");
  const { scene } = play;
  if (!scene || scene.view.turn !== turn) return;
  toast(suggestionText(action, scene));
  if (!action) return;
  const card = cardOf(action);
  const button = action === "ono" ? "#call" : `.button[data-action="${action}"]`;
  const target = find(card ? `.slot[data-card="${card}"]` : button);
  setAttributes(target, { "data-suggested": true });
  target.scrollIntoView({ block: "nearest" });
}

/**
 * @param {string | null} action
 * @param {Scene} scene
 */
function suggestionText(action, { players }) {
  if (!action) return gettext("Best to wait.");
  const [verb, played, choice] = action.replace(/ ono$/, "").split(" ");
  if (verb !== "play") {
    /** @type {Record<string, string>} */
    const texts = {
      draw: gettext("Best to draw."),
      pass: gettext("Best to pass."),
      challenge: gettext("Best to challenge."),
      ono: gettext("Call ONO now!"),
      catch: gettext("You can catch a missed call."),
    };
    return texts[verb];
  }
  const card = cardLabel(played);
  if (!choice) return format(gettext("Try %(card)s."), { card });
  const colour = colourName(choice);
  if (colour) return format(gettext("Try %(card)s and name %(colour)s."), { card, colour });
  const name = playerName(players[Number(choice)]);
  return format(gettext("Try %(card)s and swap with %(name)s."), { card, name });
}
