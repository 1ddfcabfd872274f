/** What players and the direction of play are called on screen. */

import { gettext } from "./i18n.js";

/** @type {Record<string, string>} */
const AVATAR_NAMES = {
  falcon: gettext("Falcon"),
  oryx: gettext("Oryx"),
  camel: gettext("Camel"),
  fox: gettext("Fox"),
  cat: gettext("Cat"),
  owl: gettext("Owl"),
  turtle: gettext("Turtle"),
  dolphin: gettext("Dolphin"),
  lion: gettext("Lion"),
  rabbit: gettext("Rabbit"),
  bee: gettext("Bee"),
  crab: gettext("Crab"),
};

/** @param {string} avatar */
export function avatarName(avatar) {
  return AVATAR_NAMES[avatar];
}

/**
 * A computer player goes by its avatar, so that everyone reads its name in their own language.
 * @param {{name: string, avatar: string, level: string | null}} player
 */
export function playerName(player) {
  return player.level === null ? player.name : avatarName(player.avatar);
}

/** @param {number} direction */
export function directionText(direction) {
  return direction === 1 ? gettext("Play goes clockwise.") : gettext("Play goes anticlockwise.");
}
