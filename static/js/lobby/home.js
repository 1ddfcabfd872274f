/** The home page works without this. It saves the name and avatar as they change. */

import { avatarElement } from "../shared/cards.js";
import { find, setAttributes, setText } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";

const form = /** @type {HTMLFormElement} */ (find("#play"));
const name = /** @type {HTMLInputElement} */ (find("[name=name]", form));
const picker = /** @type {HTMLDetailsElement} */ (find(".avatar-picker"));

/** Each save starts from the cookie and the name that the one before it left. */
let saving = Promise.resolve();

async function save() {
  const fields = new FormData(form);
  const response = await fetch("/api/profile/", {
    method: "POST",
    headers: { "X-CSRFToken": String(fields.get("csrfmiddlewaretoken")) },
    body: JSON.stringify({ name: fields.get("name"), avatar: fields.get("avatar") }),
    keepalive: true,
  });
  const answer = await response.json();
  showError(response.ok ? "" : answer.error);
  if (response.ok && name.value === fields.get("name")) name.value = answer.name;
}

/** @param {string} message */
function showError(message) {
  setText(find("#profile-error"), message);
  setAttributes(name, { "aria-invalid": Boolean(message) && "true" });
}

form.addEventListener("change", () => {
  const avatar = String(new FormData(form).get("avatar"));
  find("summary .avatar", picker).replaceWith(avatarElement(avatar));
  saving = saving.then(save).catch(() => showError(gettext("The server cannot be reached.")));
});

form.addEventListener("submit", (event) => {
  if (event.submitter?.hasAttribute("formaction")) return;
  event.preventDefault();
  picker.open = false;
  find("summary", picker).focus();
});

name.addEventListener("focus", () => name.select());

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (!picker.contains(target)) picker.open = false;
  const question = target.closest("[data-confirm]")?.getAttribute("data-confirm");
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") picker.open = false;
});

// Coming back from a table, the browser may show the page as it was before the seat was taken.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
