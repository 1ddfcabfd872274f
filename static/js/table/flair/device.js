/** Reaches a player who is not looking: the tab's title and vibration. It also keeps the screen on. */

import { format, gettext } from "../../shared/i18n.js";
import { preference } from "../../shared/preferences.js";

/** @import { Play } from "../play.js" */

/** @type {Record<string, number[]>} For events that befall this player. */
const SHAKES = { skip: [60], penalty: [70, 50, 70], catch: [200], win: [60, 60, 60, 60, 240] };
const TURN_SHAKE = [35];
const REFUSAL_SHAKE = [20, 40, 20];

/** @param {Play} play */
export function mountDevice(play) {
  const { title } = document;
  play.onScene(({ seat, myTurn, turnCame }, { events }) => {
    document.title = myTurn ? format(gettext("Your turn! %(title)s"), { title }) : title;
    const mine = events.findLast(
      (event) => "seat" in event && event.seat === seat && event.type in SHAKES,
    );
    if (mine || turnCame) vibrate(mine ? SHAKES[mine.type] : TURN_SHAKE);
  });
  play.moves.addEventListener("refused", () => vibrate(REFUSAL_SHAKE));
  // Plain HTTP has no wake lock.
  if ("wakeLock" in navigator) stayAwake(play);
}

/** @param {number[]} pattern */
function vibrate(pattern) {
  // Before the first tap a browser refuses, and complains in the console.
  if (preference("vibration") && navigator.userActivation?.hasBeenActive)
    navigator.vibrate?.(pattern);
}

/** @param {Play} play */
function stayAwake(play) {
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let lock = null;
  const follow = () => {
    if (play.scene?.view.phase === "playing" && !document.hidden) {
      // A phone that is saving its battery may refuse.
      lock ??= navigator.wakeLock.request("screen").catch(() => null);
    } else {
      lock?.then((held) => held?.release());
      lock = null;
    }
  };
  play.onScene(follow);
  document.addEventListener("visibilitychange", follow);
}
