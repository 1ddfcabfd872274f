/** The quick reactions, by their names on the wire. */

import { gettext } from "../shared/i18n.js";

export const REACTIONS = {
  laugh: { emoji: "😂", label: gettext("Laugh") },
  wow: { emoji: "😮", label: gettext("Wow") },
  cry: { emoji: "😭", label: gettext("Cry") },
  angry: { emoji: "😠", label: gettext("Angry") },
  clap: { emoji: "👏", label: gettext("Clap") },
  think: { emoji: "🤔", label: gettext("Think") },
};
