// The one thing that a visitor most needs to know about their connection and their seat.

import { element, find, setText, toast } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { showScreen } from "../shared/screens.js";
import { ask, closeDialogs, onRoster, onTap, ownPlayer, redraw, seenBy } from "./controls.js";
import { findNewMatch } from "./searching.js";
import { whyOnlyWatching } from "./waiting.js";

/** @import { Session } from "../session/session.js" */
/** @import { Player } from "../session/wire.js" */
/** @typedef {{text: string, button?: HTMLElement | false, alarming?: boolean}} Banner */

/** @param {Session} session */
export function mount(session) {
  /** @type {{seat: number, player: Player} | null} */
  let held = null;
  let moved = false;
  const draw = () => {
    if (session.status === "closed") return turnAway(session);
    const banner = lineBanner(session) ?? (session.table && seatBanner(session, moved));
    redraw(find("#room-banner"), [banner && bannerElement(banner)]);
  };

  find("#room-banner").role = "status";
  session.addEventListener("status", draw);
  onRoster(session, (seen) => {
    const { view, table } = seen;
    const player = ownPlayer(seen);
    // A seat that has moved keeps its person, under a new id.
    const successor = held && table.seats[held.seat];
    if (player) moved = false;
    else if (held) moved = !successor?.level && successor?.name === held.player.name;
    held = player && view.seat !== null ? { seat: view.seat, player } : null;
    draw();
  });
  announceChanges(session);
  draw();
}

/**
 * Makes sure that a deal, a missed turn, a new host or a change of rules does not go unseen.
 * @param {Session} session
 */
function announceChanges(session) {
  /** @type {{host: boolean, rules: string} | null} */
  let before = null;
  onRoster(session, ({ view, table, you }, { events }) => {
    if (view.seat !== null && events.some(({ type }) => type === "deal")) closeDialogs();
    const rules = JSON.stringify([table.next_rules, table.turn_seconds]);
    if (you.host && before?.host === false) toast(gettext("You are the host now."));
    if (!you.host && before && before.rules !== rules && view.phase !== "waiting") {
      toast(gettext("The host has changed the rules."));
    }
    before = { host: you.host, rules };
  });
  session.onState(({ events }) => {
    const seen = seenBy(session);
    const missed = events.some((one) => one.type === "timeout" && one.seat === seen.view.seat);
    // Once a computer takes over, the banner says so.
    if (missed && !ownPlayer(seen)?.covered) {
      toast(gettext("Your time ran out, so the turn was played for you."));
    }
  });
}

/**
 * @param {Session} session
 * @returns {Banner | null}
 */
function lineBanner({ trouble, status }) {
  if (trouble) return { text: trouble.message, alarming: true };
  return status === "reconnecting" ? { text: gettext("Reconnecting…"), alarming: true } : null;
}

/**
 * @param {Session} session
 * @param {boolean} moved
 * @returns {Banner | null}
 */
function seatBanner(session, moved) {
  const seen = seenBy(session);
  const { view, table, you } = seen;
  const player = ownPlayer(seen);
  if (moved) return { text: gettext("Your seat has moved to your other device.") };
  if (view.phase === "waiting") return null;
  if (table.paused) {
    const resume = () => ask(session, "pause", { paused: false });
    return {
      text: gettext("The game is paused."),
      button: you.host && onTap(button(gettext("Resume")), resume),
    };
  }
  if (player?.covered && view.phase === "playing") {
    return {
      text: gettext("A computer is playing for you."),
      button: onTap(button(gettext("I’m back")), () => ask(session, "back")),
    };
  }
  if (player) return view.seat === null ? { text: gettext("You’re in at the next round.") } : null;
  if (table.kind === "private" && !you.can_sit) return { text: whyOnlyWatching(table) };
  if (view.phase === "over") return null;
  if (table.kind === "quick") {
    const search = onTap(button(gettext("Find a new match")), () => findNewMatch(session));
    return { text: gettext("Want to play?"), button: search };
  }
  if (!you.can_sit) return null;
  const join = button(gettext("Join next round"));
  join.dataset.open = "profile";
  return { text: gettext("Want to play?"), button: join };
}

/** @param {Banner} banner */
function bannerElement({ text, button, alarming }) {
  const attributes = { class: "banner", "data-alarming": alarming };
  return element("div", attributes, element("span", {}, text), button || "");
}

/** @param {string} label */
function button(label) {
  return element("button", { class: "button primary" }, label);
}

/** @param {Session} session */
function turnAway({ trouble }) {
  closeDialogs();
  redraw(find("#room-banner"), []);
  find("#room-tools").hidden = true;
  showScreen(find("#turned-away"), true);
  setText(find("#turned-away h2"), trouble?.message ?? "");
}
