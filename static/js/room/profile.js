// The visitor's name and avatar: the form that sits them down, and the one that changes them.

import { avatarElement } from "../shared/cards.js";
import { element, find, setText } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { avatarName } from "../shared/names.js";
import { ask, closeDialogs, data, onRoster, ownPlayer, post } from "./controls.js";

/** @import { Session } from "../session/session.js" */
/** @typedef {import("./data.js").RoomData["profile"]} Profile */

/** @param {Session} session */
export function mount(session) {
  const forms = ["#join", "#profile-form"].map((id) => /** @type {HTMLFormElement} */ (find(id)));
  for (const form of forms) wire(form, session);

  let shown = "";
  onRoster(session, (seen) => {
    const { name, avatar } = ownPlayer(seen) ?? data.profile;
    const label = seen.you.player ? gettext("Save") : gettext("Take a seat");
    setText(find("#profile-form button"), label);
    // Others' comings and goings must not undo what is being typed.
    if (shown === `${seen.you.player} ${avatar} ${name}`) return;
    shown = `${seen.you.player} ${avatar} ${name}`;
    for (const form of forms) {
      field(form, "name").value = field(form, "name").defaultValue = name;
      field(form, "avatar").value = avatar;
    }
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {Session} session
 */
function wire(form, session) {
  find(".avatars", form).append(...data.avatars.map(choice));
  const name = field(form, "name");
  const typed = () => ({ name: name.value, avatar: field(form, "avatar").value });
  let sending = false;

  name.onfocus = () => name.select();
  // A name that the site made up follows the avatar.
  find(".avatars", form).onchange = async () => {
    if (name.value !== name.defaultValue) return;
    const sent = typed();
    const remembered = await remember(sent);
    if (remembered && name.value === sent.name) name.value = name.defaultValue = remembered.name;
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (sending) return;
    sending = true;
    const profile = typed();
    if (await ask(session, session.you?.player ? "rename" : "sit", profile)) {
      closeDialogs();
      await remember(profile);
    }
    sending = false;
  };
}

/**
 * @param {Profile} profile
 * @returns {Promise<Profile | undefined>}
 */
async function remember(profile) {
  return (await post("/api/profile/", JSON.stringify(profile)))?.json();
}

/** @param {string} avatar */
function choice(avatar) {
  const radio = { type: "radio", name: "avatar", value: avatar, "aria-label": avatarName(avatar) };
  return element("label", {}, element("input", radio), avatarElement(avatar));
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
function field(form, name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}
