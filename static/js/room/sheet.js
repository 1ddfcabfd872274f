// The score sheet between rounds: who won, the evening's tally, and playing on.

import { avatarElement } from "../shared/cards.js";
import { element, find, setText } from "../shared/dom.js";
import { format, gettext, ngettext } from "../shared/i18n.js";
import { playerName } from "../shared/names.js";
import { showScreen } from "../shared/screens.js";
import { WIN_MILLISECONDS } from "../table/play.js";
import { ask, data, icon, loadStyle, onRoster, onTap, ownPlayer, redraw } from "./controls.js";
import { teamName } from "./players.js";
import { scoreTable } from "./scores.js";
import { findNewMatch } from "./searching.js";

/** @import { Session } from "../session/session.js" */
/** @import { OverView, Roster, Sheet } from "../session/wire.js" */
/** @import { Seen } from "./controls.js" */

/** @param {Session} session */
export async function mount(session) {
  const screen = find("#score-sheet");
  let revealing = 0;
  onTap(find("#play-on"), () => ask(session, "start"));
  onTap(find("#new-match"), () => findNewMatch(session));
  await loadStyle("sheet");

  onRoster(session, (seen, { events }) => {
    const { view, table } = seen;
    if (view.phase !== "over" || !table.sheet) {
      clearTimeout(revealing);
      revealing = 0;
      showScreen(screen, false);
      return;
    }
    draw(seen, view, table.sheet);
    const justWon = events.some(({ type }) => type === "win");
    revealing ||= setTimeout(reveal, justWon ? WIN_MILLISECONDS : 0);
  });

  function reveal() {
    showScreen(screen, true);
    find("#result").focus();
  }
}

/**
 * @param {Seen} seen
 * @param {OverView} view
 * @param {Sheet} sheet
 */
function draw(seen, view, sheet) {
  const { table, you } = seen;
  const winners = sheet.rows.filter(({ won }) => won);
  redraw(find("#winners"), [icon("crown"), ...winners.map(({ avatar }) => avatarElement(avatar))]);
  setText(find("#result"), headline(view, sheet, you.player));
  setText(find("#result-detail"), detail(view, sheet));
  find("#sips-prompt").hidden = !sheet.rules.sips;
  setText(find("#sips-prompt"), sipsPrompt(view, sheet, you.player));
  redraw(find("#scores"), scoreTable(view, sheet, you.player));
  drawTally(table);

  const seat = sheet.rows.findIndex(({ id }) => id === you.player);
  const replay = `/r/${sheet.replay_id}/${seat < 0 ? "" : `?seat=${seat}`}`;
  find("#replay").setAttribute("href", replay);
  find("#download").setAttribute("href", `/api/tables/${table.code}/rounds/${table.round}/`);

  const quick = table.kind === "quick";
  const playOn = find("#play-on");
  playOn.hidden = quick ? ownPlayer(seen)?.wants_rematch !== false : !you.host;
  setText(playOn, sheet.ends_match ? gettext("Rematch") : gettext("Next round"));
  find("#new-match").hidden = !quick;
  find("#sit-in").hidden = !you.can_sit;
  for (const opener of find("#score-sheet .screen-foot").querySelectorAll(".icon-button")) {
    opener.toggleAttribute("hidden", quick);
  }
  setText(find("#sheet-status"), status(seen));
}

/**
 * @param {OverView} view
 * @param {Sheet} sheet
 * @param {string | null} own
 */
function headline(view, { rows, rules, counted, ends_match }, own) {
  const winner = rows[view.winner];
  const match = rules.target > 0 && ends_match && counted;
  if (rows.some(({ id, won }) => won && id === own)) {
    if (rules.teams) {
      return match ? gettext("Your team wins the match!") : gettext("Your team wins the round!");
    }
    return match ? gettext("You win the match!") : gettext("You win the round!");
  }
  const name = winner.side === null ? playerName(winner) : teamName(winner.side);
  const text = match ? gettext("%(name)s wins the match!") : gettext("%(name)s wins the round!");
  return format(text, { name });
}

/**
 * @param {OverView} view
 * @param {Sheet} sheet
 */
function detail({ points }, { counted }) {
  if (!counted) return gettext("This round does not count, because the host removed a player.");
  return format(ngettext("%(count)d point", "%(count)d points", points), { count: points });
}

/**
 * @param {OverView} view
 * @param {Sheet} sheet
 * @param {string | null} own
 */
function sipsPrompt(view, { rows }, own) {
  const winner = rows[view.winner];
  const count = data.winnerSips;
  const text =
    winner.id === own
      ? ngettext(
          "Hand out %(count)d sip as you like.",
          "Hand out %(count)d sips as you like.",
          count,
        )
      : ngettext("%(name)s hands out %(count)d sip.", "%(name)s hands out %(count)d sips.", count);
  return format(text, { count, name: playerName(winner) });
}

/** @param {Roster} table */
function drawTally({ seats }) {
  const players = seats.filter((player) => player !== null).filter(({ wins }) => wins > 0);
  players.sort((one, other) => other.wins - one.wins);
  find("#tally").hidden = players.length === 0;
  const items = players.map((player) =>
    element(
      "li",
      {},
      avatarElement(player.avatar),
      element("bdi", {}, playerName(player)),
      element("b", {}, String(player.wins)),
    ),
  );
  redraw(find("#tally ol"), items);
}

/** @param {Seen} seen */
function status(seen) {
  const { table, you } = seen;
  if (table.kind !== "quick") return you.host ? "" : gettext("Waiting for the host to deal…");
  if (ownPlayer(seen)?.wants_rematch) return gettext("Waiting for the others to agree…");
  const count = table.seats.filter((player) => player?.wants_rematch).length;
  const text = ngettext(
    "%(count)d player wants a rematch.",
    "%(count)d players want a rematch.",
    count,
  );
  return count ? format(text, { count }) : "";
}
