/** Starts the table page: first what a move needs, then what can wait for it. */

import { mountRoom } from "../room/room.js";
import { Session } from "../session/session.js";
import { find } from "../shared/dom.js";
import { Play } from "./play.js";

const session = new Session(find("[name=table-code]").getAttribute("content") ?? "");
const play = new Play(session);
mountRoom(session);

await new Promise((resolve) => session.onState(resolve));
import("./flair/flair.js").then(({ mountFlair }) => mountFlair(play));
// The game goes on without voice.
import("../voice/voice.js").then(({ mountVoice }) => mountVoice(session)).catch(() => {});
