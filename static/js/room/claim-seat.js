// Arriving by the link that moves a seat. Nothing moves without a tap.

import { toast } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { ask, confirmed } from "./controls.js";

/** @import { Session } from "../session/session.js" */

/** @param {Session} session */
export function mount(session) {
  addEventListener("hashchange", () => claim(session));
  session.onState(({ previous }) => previous || claim(session));
}

/** @param {Session} session */
async function claim(session) {
  const token = new URLSearchParams(location.hash.slice(1)).get("seat");
  if (!token) return;
  // The address bar is what people share.
  history.replaceState(history.state, "", location.pathname);
  if (session.you?.player) return toast(gettext("You already have a seat at this table."));
  const question = gettext("Move your seat to this device?");
  const consequence = gettext("You go on playing here, and your other device only watches.");
  if (await confirmed(question, consequence, gettext("Play here"))) {
    await ask(session, "claim_seat", { token });
  }
}
