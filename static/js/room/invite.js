// Copying and sharing the links that the page shows.

import { find, setText } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";

const COPIED_MS = 2000;

export function mount() {
  for (const link of document.querySelectorAll(".link")) {
    const input = /** @type {HTMLInputElement} */ (find("input", link));
    const copy = find("[data-copy]", link);
    const label = find("span", copy);
    const share = find("[data-share]", link);

    input.onfocus = () => input.select();
    copy.onclick = async () => {
      if (!(await copied(input))) return;
      copy.focus();
      setText(label, gettext("Copied"));
      setTimeout(() => setText(label, gettext("Copy link")), COPIED_MS);
    };
    share.hidden = !navigator.share;
    // Closing the share sheet rejects the promise.
    share.onclick = () => navigator.share({ title: "ONO", url: input.value }).catch(() => {});
  }
}

/**
 * If it cannot be copied, the link is left selected.
 * @param {HTMLInputElement} input
 */
async function copied(input) {
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    // Plain HTTP has no `clipboard`.
    input.select();
    return document.execCommand("copy");
  }
}
