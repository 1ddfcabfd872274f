// What voice chat says about its own state.

import { format, gettext } from "../shared/i18n.js";

/** @import { Link } from "./link.js" */
/** @import { MicrophoneState, MicrophoneTrouble, Welcome } from "./wire.js" */

/** @type {Record<MicrophoneTrouble, string>} */
export const TROUBLES = {
  no_https: gettext(
    "Browsers give a microphone only over HTTPS, so you can only listen. Whoever runs this server can start it with --https.",
  ),
  no_permission: gettext(
    "The microphone is blocked, so you can only listen. Allow it in this site's settings in your browser.",
  ),
  no_microphone: gettext("No microphone was found, so you can only listen."),
  microphone_busy: gettext("The microphone would not start. Another app may be using it."),
};

/** @type {Record<MicrophoneState, string>} */
const MICROPHONES = {
  on: gettext("Connected"),
  muted: gettext("Muted"),
  off: gettext("Only listening"),
};

/** @type {Record<MicrophoneState, string>} */
export const MICROPHONE_ACTIONS = {
  on: gettext("Mute"),
  muted: gettext("Unmute"),
  off: gettext("Turn on the microphone"),
};

/** @param {Link} link */
export function linkStatus(link) {
  return {
    connecting: gettext("Connecting…"),
    reconnecting: gettext("Reconnecting…"),
    connected: MICROPHONES[link.peer.microphone],
    blocked: gettext("Tap to hear"),
    silent: gettext("No sound is arriving"),
    failed: gettext("No route"),
  }[link.state];
}

/**
 * @param {string} name
 * @param {Welcome} welcome
 */
export function noRoute(name, welcome) {
  const text = welcome.ice_servers.some((server) => server.username)
    ? gettext("Can't reach %(name)s: there is no route between you, even through the relay.")
    : gettext(
        "Can't reach %(name)s: there is no route between your networks, and this server has no relay. Try another network.",
      );
  return format(text, { name });
}
