// Voice chat's two buttons. All the rest is loaded by the first tap on one.

import { drawing, element, find, toast } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";

/** @import { Session } from "../session/session.js" */

/** @param {Session} session */
export function mountVoice(session) {
  const talk = button("voice-talk", "voice-join", gettext("Join voice"));
  const more = button("voice-more", "voice-options", gettext("Voice options"));
  find("#voice-tools").append(talk, more);

  /** @type {import("./controls.js").Controls | undefined} */
  let controls;
  /** @param {"talk" | "open" | "rejoin"} action */
  async function run(action) {
    try {
      // Once loaded, a tap is handled at once, as a phone needs for playing sound.
      if (!controls) {
        const { Controls } = await import("./controls.js");
        controls ??= new Controls(session, talk);
      }
      controls[action]();
    } catch {
      toast(gettext("Voice could not start. Reload the page to try again."));
    }
  }
  talk.onclick = () => run("talk");
  more.onclick = () => run("open");

  let rejoin = history.state?.voice;
  session.onState(() => {
    const { view, table } = session;
    const alone = table?.kind === "practice" && table.seats.filter((p) => !p?.level).length < 2;
    talk.hidden = more.hidden = view?.seat === null || alone;
    if (rejoin && !talk.hidden) run("rejoin");
    rejoin = null;
  });
}

/**
 * @param {string} id
 * @param {string} icon
 * @param {string} label
 */
function button(id, icon, label) {
  const attributes = { id, class: "icon-button", "aria-label": label, title: label, hidden: true };
  return element("button", attributes, drawing("icon", "0 0 24 24", icon));
}
