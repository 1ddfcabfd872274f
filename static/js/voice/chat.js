// What the player has chosen: to talk, listen or check the microphone, and whom not to hear.

import { toast } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { store, stored } from "../shared/preferences.js";
import { Call } from "./call.js";
import { Check } from "./check.js";
import { Microphone } from "./microphone.js";
import { noRoute, TROUBLES } from "./wording.js";

/** @import { Session } from "../session/session.js" */
/** @import { Link } from "./link.js" */
/** @import { MicrophoneState } from "./wire.js" */

const SILENCED = "ono-silenced";
const MOST_SILENCED = 50;

export class Chat {
  microphone = new Microphone();
  /** @type {Call | null} */
  call = null;
  /** @type {Check | null} */
  check = null;
  /** The last thing that went wrong, or the verdict of a check. */
  notice = "";
  /** The players whom this browser does not play. */
  silenced = new Set(stored(SILENCED)?.split(" "));

  /** @type {WeakSet<Link>} */
  #announced = new WeakSet();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    const { microphone } = this;
    microphone.addEventListener("change", () => {
      if (microphone.track) this.notice = "";
      if (this.call?.welcome) this.#rememberMicrophone();
    });
    microphone.addEventListener("trouble", () => {
      if (microphone.trouble) this.#say(TROUBLES[microphone.trouble]);
    });
    session.onState(() => {
      if (session.view?.seat === null) this.leave();
    });
    addEventListener("pagehide", () => this.#stop());
    for (const type of ["click", "visibilitychange"]) {
      document.addEventListener(type, () => {
        for (const { speaker } of this.links) speaker.play();
        this.check?.speaker.play();
      });
    }
  }

  get links() {
    return [...(this.call?.links.values() ?? [])];
  }

  /** @param {MicrophoneState} state */
  join(state) {
    this.#stop();
    this.notice = "";
    if (!window.RTCPeerConnection) return this.#say(gettext("This browser has no voice chat."));
    this.microphone.mute(state === "muted");
    this.call = new Call(this.session, this.microphone, {
      // Nobody is asked for a microphone that the table would then refuse.
      admitted: () => (state === "off" ? this.#rememberMicrophone() : this.microphone.open()),
      turnedAway: (why) => {
        this.leave();
        this.#say(why);
      },
    });
  }

  leave() {
    if (this.call) remember(null);
    this.#stop();
  }

  async startCheck() {
    this.microphone.mute(false);
    await this.microphone.open();
    if (!this.microphone.track || this.call || this.check) return;
    this.check = new Check(this.session.code, this.microphone, (verdict) => {
      this.#stop();
      this.notice = verdict;
    });
  }

  toggleMicrophone() {
    const { microphone } = this;
    microphone.mute(microphone.state === "on");
    if (microphone.state === "off") microphone.open();
  }

  /** @param {string} player */
  toggleSilence(player) {
    if (!this.silenced.delete(player)) this.silenced.add(player);
    store(SILENCED, [...this.silenced].slice(-MOST_SILENCED).join(" "));
  }

  /** @param {string} id */
  player(id) {
    return this.session.table?.seats.find((player) => player?.id === id);
  }

  /** Called several times a second. */
  listen() {
    this.check?.listen();
    this.call?.tidy();
    for (const link of this.links) {
      link.speaker.silence(this.silenced.has(link.peer.player));
      link.speaker.listen();
      if (link.state === "failed" && !this.#announced.has(link)) {
        this.#announced.add(link);
        toast(this.whyFailed(link));
      }
    }
  }

  /** @param {Link} link */
  whyFailed(link) {
    const welcome = this.call?.welcome;
    return welcome ? noRoute(this.player(link.peer.player)?.name ?? "", welcome) : "";
  }

  #stop() {
    this.call?.hangUp();
    this.check?.stop();
    this.call = this.check = null;
    this.microphone.release();
  }

  #rememberMicrophone() {
    const { wanted, muted, trouble } = this.microphone;
    if (!wanted || trouble) remember("off");
    else remember(muted ? "muted" : "on");
  }

  /** @param {string} text */
  #say(text) {
    this.notice = text;
    toast(text);
  }
}

/**
 * The history entry outlasts a reload, but a new tab or a later visit starts out of the chat.
 * @param {MicrophoneState | null} voice
 */
function remember(voice) {
  if (history.state?.voice !== voice) history.replaceState({ ...history.state, voice }, "");
}
