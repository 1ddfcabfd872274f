// What the panels share: the server's data, commands with their errors shown, dialogs and redrawing.

import { drawing, element, find, setText, toast } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";

/** @import { Session } from "../session/session.js" */
/** @import { Roster, StateChange, View, You } from "../session/wire.js" */
/** @typedef {{view: View, table: Roster, you: You}} Seen */

/** @type {import("./data.js").RoomData} */
export const data = JSON.parse(find("#room-data").textContent ?? "");

/** @type {Map<string, Promise<unknown>>} */
const styles = new Map();
/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Resolves once a style sheet of static/css/room/ applies, or has failed to.
 * @param {string} name
 */
export function loadStyle(name) {
  const loading =
    styles.get(name) ??
    new Promise((done) => {
      const href = new URL(`../../css/room/${name}.css`, import.meta.url).href;
      const link = document.head.appendChild(element("link", { rel: "stylesheet", href }));
      link.onload = link.onerror = done;
    });
  styles.set(name, loading);
  return loading;
}

/**
 * Calls `draw` whenever anything but the play may have changed.
 * @param {Session} session
 * @param {(seen: Seen, change: StateChange) => void} draw
 */
export function onRoster(session, draw) {
  session.onState((change) => change.roster && draw(seenBy(session), change));
}

/**
 * @param {Session} session One that has had its first state.
 * @returns {Seen}
 */
export function seenBy({ view, table, you }) {
  return /** @type {Seen} */ ({ view, table, you });
}

/** @param {Seen} seen */
export function ownPlayer({ table, you }) {
  return [...table.seats, ...table.queue].find((player) => player?.id === you.player) ?? null;
}

/**
 * Sends a command, shows why if it is refused, and tells whether it was done.
 * @param {Session} session
 * @param {string} type
 * @param {object} [fields]
 */
export function ask(session, type, fields) {
  complain("");
  return session.send(type, fields).then(
    () => true,
    ({ message }) => {
      complain(message);
      return false;
    },
  );
}

/**
 * A toast would lie behind an open dialog.
 * @param {string} text
 */
export function complain(text) {
  const place = document.querySelector(".room-dialog[open] .error");
  if (place) setText(place, text);
  else if (text) toast(text);
}

/**
 * Shows why and gives null if the server refuses, or cannot be reached.
 * @param {string} path
 * @param {BodyInit} body
 */
export async function post(path, body) {
  const token = find("meta[name=csrf-token]").getAttribute("content") ?? "";
  try {
    const response = await fetch(path, { method: "POST", body, headers: { "X-CSRFToken": token } });
    if (response.ok) return response;
    complain((await response.json()).error);
  } catch {
    complain(gettext("The server cannot be reached. Please try again."));
  }
  return null;
}

/**
 * Further taps are ignored until the work is done.
 * @template {HTMLElement} Button
 * @param {Button} button
 * @param {() => unknown} work
 */
export function onTap(button, work) {
  button.addEventListener("click", async (event) => {
    event.preventDefault();
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    await work();
    button.ariaDisabled = null;
  });
  return button;
}

/** @param {string} name */
export async function showDialog(name) {
  await loadStyle("dialogs");
  const dialog = /** @type {HTMLDialogElement} */ (find(`#${name}-dialog`));
  // A question leaves the dialog that asked it open.
  if (name !== "confirm") closeDialogs();
  setText(find(".error", dialog), "");
  dialog.returnValue = "";
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog.matches(".room-dialog")) dialog.close();
  }
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export async function confirmed(question, consequence, yes) {
  setText(find("#confirm-title"), question);
  setText(find("#confirm-text"), consequence);
  setText(find("#confirm-yes"), yes);
  const dialog = await showDialog("confirm");
  await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
  return dialog.returnValue === "yes";
}

/**
 * Replaces the children only if they differ, and keeps the focus on the same `data-key`.
 * @param {Element} parent
 * @param {(Element | false | null)[]} wanted
 */
export function redraw(parent, wanted) {
  const children = wanted.filter((child) => child instanceof Element);
  const markup = children.map((child) => child.outerHTML).join("");
  if (drawn.get(parent) === markup) return;
  drawn.set(parent, markup);
  const focused = parent.querySelector(":focus")?.getAttribute("data-key");
  parent.replaceChildren(...children);
  const successor = focused && parent.querySelector(`[data-key="${focused}"]`);
  if (successor instanceof HTMLElement) successor.focus();
}

/** @param {string} name */
export function icon(name) {
  return drawing("icon", "0 0 24 24", `room-${name}`);
}
