/** The table's page shows either the play or one of the room's screens. */

import { find } from "./dom.js";

/**
 * The style sheets ask `data-in-play`, as a `:has` would restyle the whole page at every move.
 * @param {HTMLElement} screen
 * @param {boolean} shown
 */
export function showScreen(screen, shown) {
  if (screen.hidden === !shown) return;
  screen.hidden = !shown;
  const covered = document.querySelector(".room-screen:not([hidden])") !== null;
  document.body.toggleAttribute("data-in-play", !covered && !find("#play").hidden);
}
