/** The players, clockwise from the viewer's own seat. A watcher looks on from seat 0. */

import { avatarElement, starElement } from "../shared/cards.js";
import { drawing, element, find, setAttributes, setProperties, setText } from "../shared/dom.js";
import { format, gettext, ngettext } from "../shared/i18n.js";
import { playerName } from "../shared/names.js";

/** @import { Scene } from "./play.js" */

const MOST_IN_A_FAN = 7;
const MARKS = {
  computer: gettext("Computer player"),
  covered: gettext("The computer is playing for them"),
  absent: gettext("Not connected"),
};

export class Seats {
  /** @type {HTMLElement[]} By seat. */
  all = [];
  #drawnFor = "";

  /** @param {Scene} scene */
  draw(scene) {
    const { view, players, seat: mine } = scene;
    const company = JSON.stringify([mine, players.map(({ wants_rematch, ...shown }) => shown)]);
    if (company !== this.#drawnFor) this.#seat(scene);
    this.#drawnFor = company;
    for (const [seat, node] of this.all.entries()) {
      setAttributes(node, { "data-current": view.current === seat });
      drawCount(node, view.counts[seat]);
      find(".catch", node).hidden = !view.legal.includes(`catch ${seat}`);
      const sips = view.sips[seat];
      find(".sips", node).hidden = !sips;
      if (sips)
        setText(
          find(".sips", node),
          format(ngettext("%(n)s sip", "%(n)s sips", sips), { n: sips }),
        );
    }
  }

  /** @param {Scene} scene */
  #seat(scene) {
    this.all = scene.players.map((_, seat) => seatElement(scene, seat));
    const first = scene.seat ?? 0;
    const [own, ...others] = [...this.all.slice(first), ...this.all.slice(0, first)];
    const side = Math.min(2, Math.floor(others.length / 3));
    find("#me").replaceChildren(own);
    find("#seats-left").replaceChildren(...others.splice(0, side));
    find("#seats-top").replaceChildren(...others.splice(0, others.length - side));
    find("#seats-right").replaceChildren(...others);
  }
}

/** @param {number} n */
export function cardsText(n) {
  return format(ngettext("%(n)s card", "%(n)s cards", n), { n });
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function seatElement({ players, seat: mine }, seat) {
  const player = players[seat];
  const name = playerName(player);
  const portrait = element(
    "div",
    { class: "portrait" },
    element("span", { class: "fan" }),
    starElement("halo"),
    avatarElement(player.avatar),
    element("span", { class: "count", role: "img" }),
  );
  const mark = markOf(player);
  if (mark) {
    const label = { role: "img", "aria-label": MARKS[mark], title: MARKS[mark] };
    const sign = drawing("icon", "0 0 24 24", `mark-${mark}`);
    portrait.append(element("span", { class: "mark", "data-mark": mark, ...label }, sign));
  }
  const shownName = seat === mine ? gettext("You") : name;
  const plate = element("div", { class: "plate" }, element("bdi", { class: "name" }, shownName));
  const tags = element("div", { class: "tags" }, element("span", { class: "sips" }));
  if (player.side != null) {
    plate.prepend(drawing("team", "0 0 24 24", `team-${player.side}`));
    const partner = mine !== null && seat !== mine && players[mine].side === player.side;
    if (partner) tags.prepend(element("span", { class: "partner" }, gettext("Partner")));
  }
  const catchButton = element(
    "button",
    {
      class: "button danger catch",
      type: "button",
      "data-action": `catch ${seat}`,
      "aria-keyshortcuts": "C",
    },
    gettext("Catch!"),
  );
  const attributes = {
    class: "seat",
    role: "group",
    "aria-label": name,
    "data-player": player.id,
    "data-seat": seat,
    "data-side": player.side,
    "data-away": mark === "absent" || mark === "covered",
  };
  return element("div", attributes, portrait, plate, tags, catchButton);
}

/** @param {Scene["players"][number]} player */
function markOf({ level, covered, present }) {
  if (level !== null) return "computer";
  if (covered) return "covered";
  return present ? null : "absent";
}

/**
 * @param {HTMLElement} seat
 * @param {number} count
 */
function drawCount(seat, count) {
  const badge = find(".count", seat);
  if (badge.textContent === String(count)) return;
  setText(badge, count);
  setAttributes(badge, { "aria-label": cardsText(count), "data-last": count === 1 });
  const fan = find(".fan", seat);
  const shown = Math.min(count, MOST_IN_A_FAN);
  setProperties(fan, { cards: shown });
  while (fan.children.length > shown) fan.lastChild?.remove();
  while (fan.children.length < shown) {
    setProperties(fan.appendChild(element("i")), { place: fan.children.length - 1 });
  }
}
