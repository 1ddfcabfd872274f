// What the host can do about one player: swap their seat, hand over to them, or remove them.

import { element, find, setText } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { playerName } from "../shared/names.js";
import { ask, closeDialogs, confirmed, onRoster, onTap, redraw, seenBy } from "./controls.js";

/** @import { Session } from "../session/session.js" */
/** @import { Player } from "../session/wire.js" */

let chosen = "";

/** @param {Session} session */
export function mount(session) {
  onRoster(session, () => draw(session));
}

/**
 * @param {Session} session
 * @param {HTMLElement} opener
 */
export function open(session, opener) {
  chosen = opener.dataset.player ?? "";
  draw(session);
}

/** @param {Session} session */
function draw(session) {
  const { view, table, you } = seenBy(session);
  const seated = table.seats.filter((player) => player !== null);
  const player = [...seated, ...table.queue].find(({ id }) => id === chosen);
  if (!player || !you.host)
    return /** @type {HTMLDialogElement} */ (find("#player-dialog")).close();

  /**
   * @param {string} label
   * @param {string} look
   * @param {() => Promise<boolean>} work
   */
  const action = (label, look, work, key = "") => {
    const attributes = { class: `button ${look}`, "data-key": `${chosen}-${look}-${key}` };
    return onTap(
      element("button", attributes, label),
      async () => (await work()) && closeDialogs(),
    );
  };
  /** @param {Player} other */
  const swapWith = (other) => {
    const label =
      other.id === you.player
        ? gettext("Swap seats with me")
        : format(gettext("Swap seats with %(name)s"), { name: playerName(other) });
    const swap = () => ask(session, "swap_seats", { player: chosen, other: other.id });
    return action(label, "quiet", swap, other.id);
  };

  const betweenMatches = view.phase === "waiting" || table.sheet?.ends_match;
  const others = betweenMatches && seated.includes(player) ? seated : [];
  const handOver = () => ask(session, "hand_over", { player: chosen });
  setText(find("#player-title"), format("%(name)s", { name: playerName(player) }));
  redraw(find("#player-actions"), [
    ...others.filter((other) => other !== player).map(swapWith),
    !player.level && action(gettext("Make host"), "blue", handOver),
    player.level && view.phase === "playing"
      ? element("p", {}, gettext("A computer player can be removed between rounds."))
      : action(gettext("Remove from the table"), "danger", () => remove(session, player)),
  ]);
}

/**
 * @param {Session} session
 * @param {Player} player
 */
async function remove(session, { id, name, level }) {
  const { view, table } = seenBy(session);
  const inPlay = view.phase === "playing" && table.seats.some((player) => player?.id === id);
  const question = format(gettext("Remove %(name)s?"), { name });
  const consequence = inPlay
    ? gettext(
        "They cannot come back. A computer finishes their hand, and this round will not count.",
      )
    : gettext("They cannot come back to this table.");
  const sure = level !== null || (await confirmed(question, consequence, gettext("Remove")));
  return sure && ask(session, "remove", { player: id });
}
