// The menu: the ways to the other panels, this browser's switches, pausing and leaving.

import { find } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { preference, setPreference } from "../shared/preferences.js";
import { ask, closeDialogs, confirmed, loadStyle, onRoster, onTap, post } from "./controls.js";

/** @import { Session } from "../session/session.js" */

/** @param {Session} session */
export function mount(session) {
  const menu = find("#menu-dialog");
  loadStyle("dialogs");
  for (const input of find("#preferences").querySelectorAll("input")) {
    const name = /** @type {import("../shared/preferences.js").Preference} */ (input.name);
    input.checked = preference(name);
    input.onchange = () => setPreference(name, input.checked);
  }
  find("label:has([name=vibration])", menu).hidden = !("vibrate" in navigator);

  for (const button of find(".languages", menu).querySelectorAll("button")) {
    onTap(button, () => switchLanguage(button));
  }
  onTap(find("#pause"), async () => {
    if (await ask(session, "pause", { paused: true })) closeDialogs();
  });
  onTap(find("#leave"), () => leave(session));
  onRoster(session, ({ view, table, you }) => {
    find("[data-open=invite]", menu).hidden = table.kind !== "private";
    find("#pause").hidden = !you.host || view.phase !== "playing" || table.paused;
    for (const selector of ["[data-open=profile]", "[data-open=move]", "#leave"]) {
      find(selector, menu).hidden = !you.player;
    }
    find("a", menu).hidden = you.player !== null;
  });
}

/**
 * Submitting the form would start a new history entry, and this one remembers the voice chat.
 * @param {HTMLButtonElement} button
 */
async function switchLanguage(button) {
  const form = /** @type {HTMLFormElement} */ (button.form);
  if (await post(form.action, new URLSearchParams({ language: button.value }))) location.reload();
}

/** @param {Session} session */
async function leave(session) {
  const inPlay = session.view?.phase === "playing" && session.view.seat !== null;
  const consequence = inPlay
    ? gettext("A computer player will take over your hand.")
    : gettext("You give up your seat and your score.");
  if (!(await confirmed(gettext("Leave the table?"), consequence, gettext("Leave")))) return;
  if (await ask(session, "leave")) location.assign("/");
}
