/** Starts the table page: first what the visitor needs to act, then what can wait for it. */

import { mountRoom } from "../room/room.js";
import { session } from "./connect.js";

mountRoom(session);
const { Play } = await import("./play.js");
const play = new Play(session);

await new Promise((resolve) => session.onState(resolve));
// The game goes on without either of these, if the line fails while they load.
const ignore = () => {};
import("./flair/flair.js").then(({ mountFlair }) => mountFlair(play), ignore);
import("../voice/voice.js").then(({ mountVoice }) => mountVoice(session)).catch(ignore);
