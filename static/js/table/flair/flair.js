/** All that a move does not need. It loads once the table can be played. */

import { mountCoach } from "./coach.js";
import { mountDevice } from "./device.js";
import { mountKeyboard } from "./keyboard.js";
import { mountLog } from "./log.js";
import { mountMotion } from "./motion.js";
import { mountSound } from "./sound.js";

/** @param {import("../play.js").Play} play */
export function mountFlair(play) {
  for (const mount of [mountLog, mountCoach, mountKeyboard, mountDevice, mountSound, mountMotion]) {
    mount(play);
  }
  document.body.dataset.loaded = "";
}
