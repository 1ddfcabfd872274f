// Who sits at the table, with the host's controls for its seats.

import { avatarElement } from "../shared/cards.js";
import { element, find } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { playerName } from "../shared/names.js";
import { ask, icon, onRoster, redraw, seenBy } from "./controls.js";

/** @import { Session } from "../session/session.js" */
/** @import { Level, Player } from "../session/wire.js" */
/** @import { Seen } from "./controls.js" */

/** @type {Record<Level, string>} */
const LEVELS = { easy: gettext("Easy"), medium: gettext("Medium"), hard: gettext("Hard") };

/** @param {Session} session */
export function mount(session) {
  for (const panel of document.querySelectorAll(".players")) {
    const seats = /** @type {HTMLSelectElement} */ (find("[name=seats]", panel));
    const locked = /** @type {HTMLInputElement} */ (find("[name=locked]", panel));

    /** @param {Seen} seen */
    const draw = (seen) => {
      const { view, table, you } = seen;
      redraw(find(".tiles", panel), tiles(seen));
      find(".add-computer", panel).hidden = !you.host || view.phase === "playing" || !free(seen);
      find(".table-settings", panel).hidden = !you.host;
      seats.value = String(table.size);
      locked.checked = table.locked;
    };
    /** @param {object} change */
    const configure = async (change) => {
      if (!(await ask(session, "configure", change))) draw(seenBy(session));
    };

    seats.onchange = () => configure({ seats: Number(seats.value) });
    locked.onchange = () => configure({ locked: locked.checked });
    for (const [level, label] of Object.entries(LEVELS)) {
      const button = element("button", { class: "button" }, label);
      button.onclick = () => ask(session, "add_bot", { level });
      find(".add-computer .cluster", panel).append(button);
    }
    onRoster(session, draw);
  }
}

/** @param {Seen} seen */
export function tiles(seen) {
  const { seats, queue } = seen.table;
  const players = [...seats, ...queue].filter((player) => player !== null);
  const openSeats = Array.from({ length: free(seen) }, openSeat);
  return [...players.map((player) => tile(player, seen)), ...openSeats];
}

/** @param {number} side */
export function teamName(side) {
  return side === 0 ? gettext("Team Star") : gettext("Team Moon");
}

/** @param {Seen} seen */
function free({ table }) {
  return Math.max(0, table.size - table.seats.filter(Boolean).length - table.queue.length);
}

function openSeat() {
  const parts = [element("span", { class: "avatar" }), element("small", {}, gettext("Open seat"))];
  return element("li", { class: "tile open" }, element("div", {}, ...parts));
}

/**
 * @param {Player} player
 * @param {Seen} seen
 */
function tile(player, seen) {
  const own = player.id === seen.you.player;
  const searching = seen.view.phase === "waiting" && seen.table.kind !== "private";
  const opens = !searching && (own ? "profile" : seen.you.host && "player");
  const content = element(
    opens ? "button" : "div",
    { "data-player": player.id, "data-key": player.id, "data-open": opens },
    avatarElement(player.avatar),
    element("b", { dir: "auto" }, playerName(player)),
    ...notes(player, seen).map((note) => element("small", {}, note)),
  );
  if (opens) content.append(icon("pen"));
  const attributes = { class: "tile", "data-side": player.side, "data-away": !player.present };
  return element("li", attributes, content);
}

/**
 * @param {Player} player
 * @param {Seen} seen
 */
function notes(player, { table, you }) {
  const own = player.id === you.player;
  const host = player.host && table.kind === "private";
  return [
    own && (host ? gettext("You, the host") : gettext("You")),
    !own && host && gettext("Host"),
    player.level && format(gettext("Computer, %(level)s"), { level: LEVELS[player.level] }),
    player.side !== null && teamName(player.side),
    table.queue.includes(player) && gettext("Next round"),
    !player.present && gettext("Away"),
  ].filter((note) => typeof note === "string");
}
