// After a deploy, reloads the page at a moment when nobody will miss it.

import { data } from "./controls.js";

/** @import { Session } from "../session/session.js" */

const LOOK_EVERY_MS = 1000;

let waiting = 0;

/**
 * A deploy restarts the server, so it can only have come before a new connection.
 * @param {Session} session
 */
export function mount(session) {
  session.onState(async ({ fresh }) => {
    if (!fresh) return;
    const response = await fetch("/api/version/").catch(() => null);
    if (!response?.ok || (await response.text()) === data.version) return;
    waiting ||= setInterval(() => {
      if (!isHarmless(session)) return;
      clearInterval(waiting);
      location.reload();
    }, LOOK_EVERY_MS);
  });
}

/** @param {Session} session */
function isHarmless({ status, view, table }) {
  if (status !== "open" || document.querySelector("dialog[open], input:focus")) return false;
  // A table that deals by itself will not wait, and the winning card deserves to be seen.
  if (view?.phase === "waiting") return table?.kind === "private";
  return document.querySelector("#score-sheet:not([hidden])") !== null;
}
