// The voice dialog: the ways to join, the microphone and its check, and each link's state.

import { avatarElement } from "../shared/cards.js";
import { drawing, element, find, setAttributes, setText } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { linkStatus, MICROPHONE_ACTIONS } from "./wording.js";

/** @import { Chat } from "./chat.js" */
/** @import { Link } from "./link.js" */

// Speech seldom passes this level, so it fills the meter.
const LOUD = 0.2;

export class Panel {
  #chat;
  #title = element("h2", { id: "voice-title" }, gettext("Voice chat"));
  #status = element("p", { class: "voice-status", role: "status" });
  #people = element("ul", { class: "voice-people" });
  #devices = element("select");
  #picker = element("label", { class: "field" }, gettext("Microphone"), this.#devices);
  #meter = element("meter", { max: LOUD, "aria-label": gettext("Microphone level") });
  #mute = button("", "", () => this.#chat.toggleMicrophone());
  #check = button("", "quiet", () => this.#toggleCheck());
  #outside;
  #inside;
  #dialog;
  /** @type {Map<Link, HTMLElement>} */
  #rows = new Map();

  /** @param {Chat} chat */
  constructor(chat) {
    this.#chat = chat;
    const join = button(gettext("Join voice"), "primary", () => chat.join("on"));
    const listen = button(gettext("Only listen"), "", () => chat.join("off"));
    const leave = button(gettext("Leave voice"), "danger", () => chat.leave());
    const close = element(
      "button",
      { class: "icon-button", "aria-label": gettext("Close") },
      drawing("icon", "0 0 24 24", "voice-close"),
    );
    this.#outside = element("div", { class: "voice-actions" }, join, listen, this.#check);
    this.#inside = element("div", { class: "voice-actions" }, this.#mute, leave);
    const parts = [this.#status, this.#people, this.#picker, this.#meter];
    const header = element("header", {}, this.#title, close);
    this.#dialog = element(
      "dialog",
      { id: "voice-panel", "aria-labelledby": this.#title.id, closedby: "any" },
      element("div", { class: "stack" }, header, ...parts, this.#outside, this.#inside),
    );
    document.body.append(this.#dialog);

    close.onclick = () => this.#dialog.close();
    this.#dialog.onclose = () => chat.call || chat.leave();
    this.#devices.onchange = () => chat.microphone.choose(this.#devices.value);
    chat.microphone.addEventListener("change", () => this.#listDevices());
  }

  open() {
    this.#dialog.showModal();
    this.#listDevices();
    this.draw();
  }

  draw() {
    if (!this.#dialog.open) return;
    const { call, check, microphone } = this.#chat;
    this.#outside.hidden = Boolean(call);
    this.#inside.hidden = !call;
    this.#meter.hidden = !microphone.track;
    this.#meter.value = microphone.level;
    setText(this.#mute, MICROPHONE_ACTIONS[microphone.state]);
    setText(this.#check, check ? gettext("Stop the check") : gettext("Check my microphone"));
    setText(this.#status, this.#describe());
    this.#drawPeople();
  }

  #describe() {
    const { call, check, links, microphone, notice, session } = this.#chat;
    const failed = links.find((link) => link.state === "failed");
    if (microphone.asking) return gettext("Waiting for the microphone…");
    if (check?.connected) return gettext("Say something. You will hear it a second later.");
    if (check || (call && !call.welcome)) return gettext("Connecting…");
    if (failed) return this.#chat.whyFailed(failed);
    if (notice) return notice;
    if (call && !call.online) return gettext("Reconnecting to the server. Calls carry on.");
    if (call) return links.length ? "" : gettext("Nobody else has joined voice yet.");
    return session.table?.kind === "quick"
      ? gettext("Voice goes through a relay, so the other players never learn your address.")
      : gettext("Voice goes straight to the other players, so they can learn your IP address.");
  }

  #drawPeople() {
    const { links } = this.#chat;
    for (const [link, row] of this.#rows) {
      if (!links.includes(link) && this.#rows.delete(link)) row.remove();
    }
    for (const link of links) {
      const player = this.#chat.player(link.peer.player);
      if (!player) continue;
      const row = this.#rows.get(link) ?? this.#addRow(link, player.avatar);
      const silenced = this.#chat.silenced.has(player.id);
      setText(find("bdi", row), player.name);
      setText(find("small", row), silenced ? gettext("Muted for you") : linkStatus(link));
      setAttributes(find("button", row), {
        "aria-pressed": String(silenced),
        "aria-label": format(gettext("Mute %(name)s for yourself"), { name: player.name }),
      });
      setAttributes(find("button use", row), { href: silenced ? "#voice-quiet" : "#voice-sound" });
    }
  }

  /**
   * @param {Link} link
   * @param {string} avatar
   */
  #addRow(link, avatar) {
    const { player } = link.peer;
    const icon = drawing("icon", "0 0 24 24", "voice-sound");
    const silence = element("button", { class: "icon-button" }, icon);
    silence.onclick = () => this.#chat.toggleSilence(player);
    const words = element("span", {}, element("bdi"), element("small", { class: "muted" }));
    const row = element("li", { "data-player": player }, avatarElement(avatar), words, silence);
    this.#rows.set(link, this.#people.appendChild(row));
    return row;
  }

  #toggleCheck() {
    if (this.#chat.check) this.#chat.leave();
    else this.#chat.startCheck();
  }

  async #listDevices() {
    const choices = await this.#chat.microphone.choices();
    this.#picker.hidden = choices.length < 2;
    this.#devices.replaceChildren(
      ...choices.map(({ deviceId, label, chosen }) => new Option(label, deviceId, chosen, chosen)),
    );
  }
}

/**
 * @param {string} label
 * @param {string} look
 * @param {() => void} action
 */
function button(label, look, action) {
  const node = element("button", { class: `button ${look}` }, label);
  node.onclick = action;
  return node;
}
