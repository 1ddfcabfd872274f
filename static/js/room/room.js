// Everything on the table page around the play.

/** @param {import("../session/session.js").Session} session */
export function mountRoom(session) {
  session.onState(({ roster }) => {
    if (roster) document.body.dataset.kind = session.table?.kind;
  });
}
