// The private link that moves this seat to another device.

import { randomHex } from "../session/session.js";
import { find, setText } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { ask, closeDialogs, data, onRoster, onTap, post } from "./controls.js";

/** @import { Session } from "../session/session.js" */

const TOKEN_BYTES = 16;

let ticking = 0;

/** @param {Session} session */
export function mount(session) {
  onTap(find("#new-seat-link"), () => open(session));
  onRoster(session, ({ you }) => {
    if (!you.player && find("#move-dialog").matches("[open]")) closeDialogs();
  });
}

/** @param {Session} session */
export async function open(session) {
  const token = randomHex(TOKEN_BYTES);
  const ends = Date.now() + data.seatLinkSeconds * 1000;
  show(false, gettext("Making a link…"));
  const [offered, picture] = await Promise.all([
    ask(session, "offer_seat", { token }),
    post(`/t/${session.code}/qr/`, new URLSearchParams({ seat: token })),
  ]);
  if (!offered || !picture) return expire("");

  const svg = encodeURIComponent(await picture.text());
  find("#seat-link img").setAttribute("src", `data:image/svg+xml,${svg}`);
  // A browser sends no fragment to a server, so no log or link preview sees the token.
  find("#seat-link input").setAttribute("value", `${data.url}#seat=${token}`);
  const tick = () => {
    if (Date.now() >= ends) return expire(gettext("This link has expired."));
    const left = Math.ceil((ends - Date.now()) / 1000);
    const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    show(true, format(gettext("The link works once. Time left: %(time)s"), { time }));
    ticking = setTimeout(tick, 250);
  };
  tick();
}

/** @param {string} why */
function expire(why) {
  show(false, why);
  find("#new-seat-link").hidden = false;
}

/**
 * @param {boolean} usable
 * @param {string} text
 */
function show(usable, text) {
  clearTimeout(ticking);
  find("#seat-link").hidden = !usable;
  find("#new-seat-link").hidden = true;
  setText(find("#seat-link-life"), text);
}
