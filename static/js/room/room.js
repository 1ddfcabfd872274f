// Everything on the table page around the play. Each part is fetched when it is first needed.

import { find } from "../shared/dom.js";
import { witnessDeals } from "./witness.js";

/** @import { Session } from "../session/session.js" */

/**
 * @typedef {object} Part
 * @property {(session: Session) => void} [mount] Called once.
 * @property {(session: Session, opener: HTMLElement) => void} [open] Called as its dialog opens.
 */

// Late enough to leave the line to the deal. After a deploy, these files would be gone.
const FETCH_AHEAD_MS = 4000;

const FIRST_PARTS = [
  "controls",
  "waiting",
  "rule-words",
  "players",
  "profile",
  "invite",
  "searching",
  "banners",
];

/** @type {Record<string, string[]>} What fills each dialog that needs more than the first parts. */
const DIALOG_PARTS = {
  menu: ["menu"],
  player: ["host-actions"],
  rules: ["rules"],
  move: ["offer-seat"],
  check: ["deal-check"],
};

/** @param {Session} session */
export function mountRoom(session) {
  witnessDeals(session);

  /** @type {Map<string, Promise<Part>>} */
  const fetched = new Map();
  /** @param {string} name */
  const part = (name) => {
    const loading = fetched.get(name) ?? load(name, session);
    fetched.set(name, loading);
    return loading;
  };

  const buttons = /** @type {HTMLTemplateElement} */ (find("#room-buttons"));
  find("#room-tools").append(buttons.content);
  // All at once, as an import within an import costs a round trip more.
  FIRST_PARTS.forEach(part);

  session.onState(({ previous }) => {
    const phase = session.view?.phase;
    if (!previous) setTimeout(part, FETCH_AHEAD_MS, "deploys");
    if (phase === previous?.phase || phase === "waiting") return;
    part("reactions");
    if (phase === "over") part("sheet");
    else setTimeout(() => ["sheet", "menu"].map(part), FETCH_AHEAD_MS);
  });

  const claimSeat = () => location.hash.startsWith("#seat=") && part("claim-seat");
  addEventListener("hashchange", claimSeat);
  claimSeat();

  addEventListener("click", async ({ target }) => {
    const opener = target instanceof Element && target.closest("[data-open]");
    if (!(opener instanceof HTMLElement) || !session.table) return;
    const name = opener.dataset.open ?? "";
    const parts = await Promise.all((DIALOG_PARTS[name] ?? []).map(part));
    const { showDialog } = await import("./controls.js");
    for (const each of parts) each.open?.(session, opener);
    await showDialog(name);
  });
}

/**
 * @param {string} name
 * @param {Session} session
 * @returns {Promise<Part>}
 */
async function load(name, session) {
  const part = await import(`./${name}.js`).catch((error) => {
    reloadOnceConnected(session);
    throw error;
  });
  part.mount?.(session);
  return part;
}

/**
 * A failed import is never tried again, and after a deploy the old scripts are gone.
 * @param {Session} session
 */
function reloadOnceConnected(session) {
  if (Date.now() - history.state?.reloadedAt < 60_000) return;
  const reload = () => {
    if (session.status !== "open") return;
    history.replaceState({ ...history.state, reloadedAt: Date.now() }, "");
    location.reload();
  };
  session.addEventListener("state", reload);
  reload();
}
