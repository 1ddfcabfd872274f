/** The quick reactions, as pictures and as words. */

import { pgettext } from "./i18n.js";

/** @type {Record<import("../session/wire.js").Reaction, {emoji: string, label: string}>} */
export const REACTIONS = {
  laugh: { emoji: "😂", label: pgettext("reaction", "Laugh") },
  wow: { emoji: "😮", label: pgettext("reaction", "Wow") },
  cry: { emoji: "😭", label: pgettext("reaction", "Cry") },
  angry: { emoji: "😠", label: pgettext("reaction", "Angry") },
  clap: { emoji: "👏", label: pgettext("reaction", "Clap") },
  think: { emoji: "🤔", label: pgettext("reaction", "Think") },
};
