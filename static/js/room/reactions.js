// The picker of quick reactions. The play area shows them.

import { element, find } from "../shared/dom.js";
import { REACTIONS } from "../shared/reactions.js";
import { ask, onRoster } from "./controls.js";

/** @param {import("../session/session.js").Session} session */
export function mount(session) {
  const picker = find("#reactions");
  for (const [reaction, { emoji, label }] of Object.entries(REACTIONS)) {
    const button = element("button", { class: "icon-button", "aria-label": label }, emoji);
    button.onclick = () => {
      picker.hidePopover();
      ask(session, "react", { reaction });
    };
    picker.append(button);
  }
  onRoster(session, ({ view }) => {
    find("#react").hidden = view.seat === null || view.phase !== "playing";
  });
}
