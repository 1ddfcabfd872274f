/** Shortcuts. They go by a key's place, so they are the same on an Arabic keyboard. */

import { find, toast } from "../../shared/dom.js";
import { format, gettext } from "../../shared/i18n.js";
import { directionText, playerName } from "../../shared/names.js";
import { preference } from "../../shared/preferences.js";
import { promptText } from "../prompt.js";
import { cardsText } from "../seats.js";

/** @import { Play, Scene } from "../play.js" */

/** @type {Record<string, [number, string]>} Which way an arrow goes, and among which cards. */
const ARROWS = {
  ArrowRight: [1, ".slot"],
  ArrowLeft: [-1, ".slot"],
  ArrowDown: [1, ".slot[data-playable]"],
  ArrowUp: [-1, ".slot[data-playable]"],
};

const HELP = gettext(
  "Arrows choose a card, Enter plays it. D draws, P passes, O calls ONO, C catches, X challenges, T tells the table.",
);

/** @param {Play} play */
export function mountKeyboard(play) {
  // A key goes up inside the play area only for someone who plays by keyboard.
  play.root.addEventListener("keyup", () => preference("hints") && toast(HELP), { once: true });
  addEventListener("keydown", (event) => {
    const { code } = event;
    const elsewhere = /** @type {Element} */ (event.target).closest(
      "input, select, textarea, dialog",
    );
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (play.scene?.view.phase !== "playing" || elsewhere || modified) return;
    const picking = !find("#picker").hidden;
    if (code in ARROWS) {
      const [step, among] = ARROWS[code];
      moveFocus(step, picking ? "#choices button" : among);
    } else if (event.repeat) {
      // A key held down is one press.
      if (code === "Tab") return;
    } else if (code === "KeyT") {
      toast(tableText(play.scene));
    } else if (code === "Slash") {
      toast(HELP);
    } else if (!press(code, picking)) {
      return;
    }
    event.preventDefault();
  });
}

/**
 * @param {string} code
 * @param {boolean} picking
 */
function press(code, picking) {
  const key = code.replace(/^(Key|Digit|Numpad)/, "");
  if (key.length !== 1) return false;
  const place = /\d/.test(key)
    ? `#choices > :nth-child(${key})`
    : `#choices [data-colour="${key}"]`;
  const shortcut = `[aria-keyshortcuts="${key}"]:not([hidden])`;
  const button = document.querySelector(picking ? `${place}, ${shortcut}` : shortcut);
  if (button instanceof HTMLElement) button.click();
  return button !== null;
}

/**
 * @param {number} step
 * @param {string} selector
 */
function moveFocus(step, selector) {
  const all = /** @type {HTMLElement[]} */ ([...find("#play").querySelectorAll(selector)]);
  if (step < 0) all.reverse();
  const from = document.activeElement;
  const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  (all.find((one) => from && from.compareDocumentPosition(one) & side) ?? all[0])?.focus();
}

/** @param {Scene} scene */
function tableText(scene) {
  const { view, players } = scene;
  const counts = players.map((player, seat) =>
    format(gettext("%(name)s has %(cards)s."), {
      name: playerName(player),
      cards: cardsText(view.counts[seat]),
    }),
  );
  const middle = [find("#discards").ariaLabel, find("#colour").textContent, promptText(scene)];
  return [middle.join(" · "), directionText(view.direction), ...counts].join("\n");
}
