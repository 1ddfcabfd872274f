// Voice chat on the table page: the talk button, and the rings and badges on the players.

import { element, find, setAttributes } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { Chat } from "./chat.js";
import { Panel } from "./panel.js";
import { SPEECH } from "./speaker.js";
import { MICROPHONE_ACTIONS } from "./wording.js";

/** @import { Session } from "../session/session.js" */
/** @import { Link } from "./link.js" */

const DRAW_EVERY_MS = 100;

const BUTTONS = {
  out: { icon: "voice-join", label: gettext("Join voice") },
  waiting: { icon: "voice-join", label: gettext("Connecting…") },
  blocked: { icon: "voice-sound", label: gettext("Tap to hear") },
  on: { icon: "voice-on", label: MICROPHONE_ACTIONS.on },
  muted: { icon: "voice-muted", label: MICROPHONE_ACTIONS.muted },
  off: { icon: "voice-muted", label: MICROPHONE_ACTIONS.off },
};

export class Controls {
  #chat;
  #panel;
  #button;
  /** @type {keyof typeof BUTTONS} */
  #shown = "out";

  /**
   * @param {Session} session
   * @param {HTMLElement} button
   */
  constructor(session, button) {
    const href = new URL("../../css/voice.css", import.meta.url).href;
    document.head.append(element("link", { rel: "stylesheet", href }));
    this.#chat = new Chat(session);
    this.#panel = new Panel(this.#chat);
    this.#button = button;
    setInterval(() => this.#draw(), DRAW_EVERY_MS);
  }

  talk() {
    if (!this.#chat.call) this.#chat.join("on");
    else if (this.#shown === "waiting") this.open();
    else if (this.#shown !== "blocked") this.#chat.toggleMicrophone();
    this.#draw();
  }

  open() {
    this.#panel.open();
  }

  /** Coming back through the browser's history may be hours later, so it is never live. */
  rejoin() {
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    const { voice } = history.state;
    this.#chat.join(voice === "on" && arrival?.type !== "reload" ? "muted" : voice);
  }

  #draw() {
    const chat = this.#chat;
    chat.listen();
    this.#drawButton();
    this.#panel.draw();
    const marks = new Map(chat.links.map((link) => [link.peer.player, this.#markOf(link)]));
    if (chat.call?.welcome) {
      const { state, level } = chat.microphone;
      marks.set(chat.call.welcome.player, [state === "on" ? "on" : "muted", level > SPEECH]);
    }
    for (const node of document.querySelectorAll("[data-player]")) {
      const [voice, speaking] = marks.get(node.getAttribute("data-player") ?? "") ?? [];
      setAttributes(node, { "data-voice": voice, "data-speaking": speaking });
    }
  }

  /**
   * @param {Link} link
   * @returns {[string, boolean]}
   */
  #markOf({ state, peer, speaker }) {
    if (state === "failed" || state === "silent") return ["failed", false];
    if (state !== "connected") return ["connecting", false];
    const heard = peer.microphone === "on" && !this.#chat.silenced.has(peer.player);
    return heard ? ["on", speaker.speaking] : ["muted", false];
  }

  #drawButton() {
    const { call, links, microphone } = this.#chat;
    if (!call) this.#shown = "out";
    else if (links.some((link) => link.speaker.blocked)) this.#shown = "blocked";
    else this.#shown = call.welcome && !microphone.asking ? microphone.state : "waiting";
    const { icon, label } = BUTTONS[this.#shown];
    setAttributes(this.#button, { "data-state": this.#shown, "aria-label": label, title: label });
    setAttributes(find("use", this.#button), { href: `#${icon}` });
  }
}
