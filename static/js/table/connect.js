/** Opens the table's socket. The page runs this first, so that it connects while the rest loads. */

import { Session } from "../session/session.js";

export const session = new Session(location.pathname.split("/")[2]);
