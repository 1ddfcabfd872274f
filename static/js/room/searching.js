// The wait at a table that deals by itself: a quick match as it fills, or a practice round.

import { find, setText } from "../shared/dom.js";
import { format, gettext, ngettext } from "../shared/i18n.js";
import { showScreen } from "../shared/screens.js";
import { ask, onRoster, onTap, post, redraw } from "./controls.js";
import { tiles } from "./players.js";

/** @import { Session } from "../session/session.js" */

let ticking = 0;

/** @param {Session} session */
export function mount(session) {
  onTap(find("#search-again"), () => findNewMatch(session));
  onTap(find("#cancel-search"), async () => {
    if (!session.you?.player || (await ask(session, "leave"))) location.replace("/");
  });

  // A place lapses while a phone is locked. The history entry remembers it through a reload.
  onRoster(session, ({ view, table, you }, { fresh }) => {
    if (table.kind !== "quick") return;
    if (fresh && history.state?.queued && !you.player) findNewMatch(session);
    const queued = view.phase === "waiting" && you.player !== null;
    if (queued !== history.state?.queued) history.replaceState({ ...history.state, queued }, "");
  });

  onRoster(session, (seen) => {
    const { view, table, you } = seen;
    const screen = find("#searching");
    showScreen(screen, view.phase === "waiting" && table.kind !== "private");
    countDown(screen.hidden || !you.player ? null : table.fills_in);
    if (screen.hidden) return;
    const filling = table.fills_in !== null;
    let title = filling ? gettext("Looking for players…") : gettext("Shuffling…");
    if (!you.player) title = gettext("You have no seat at this table.");
    setText(find("#searching-title"), title);
    redraw(find(".tiles", screen), tiles(seen));
    find("#search-again").hidden = table.kind !== "quick" || you.player !== null;
    find("#cancel-search").hidden = table.kind !== "quick";
  });
}

/**
 * The server takes the visitor out of a quick match that is over.
 * @param {Session} session
 */
export async function findNewMatch(session) {
  const response = await post("/api/quick-match/", JSON.stringify({ seats: session.table?.size }));
  if (response) location.replace(`/t/${(await response.json()).code}/`);
}

/** @param {number | null} milliseconds */
function countDown(milliseconds) {
  clearInterval(ticking);
  const line = find("#fills-in");
  line.hidden = milliseconds === null;
  if (milliseconds === null) return;
  const end = performance.now() + milliseconds;
  const tick = () => {
    const count = Math.max(1, Math.ceil((end - performance.now()) / 1000));
    const text = ngettext(
      "Computer players take the open seats in %(count)d second.",
      "Computer players take the open seats in %(count)d seconds.",
      count,
    );
    setText(line, format(text, { count }));
  };
  tick();
  ticking = setInterval(tick, 200);
}
