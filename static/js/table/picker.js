/** Asks which colour to name, or whom to swap with. It stays inside the arena, clear of ONO!. */

import { avatarElement, colourName, shapeElement } from "../shared/cards.js";
import { element, find, setAttributes, setText } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { playerName } from "../shared/names.js";
import { cardsText } from "./seats.js";

/** @import { Scene } from "./play.js" */

export class Picker {
  #panel = find("#picker");
  /** @type {{ways: string[], slot: HTMLElement, answer: (action: string | null) => void} | null} */
  #question = null;

  constructor() {
    find("#picker-cancel").addEventListener("click", () => this.close());
    addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
  }

  /**
   * Resolves to the chosen action, or to null if the player keeps the card.
   * @param {string[]} ways The listed actions that play one card.
   * @param {Scene} scene
   * @param {HTMLElement} slot
   * @returns {Promise<string | null>}
   */
  ask(ways, scene, slot) {
    const buttons = ways.map((action) => {
      const choice = action.split(" ")[2];
      const button = colourName(choice)
        ? colourButton(choice)
        : playerButton(scene, Number(choice));
      setAttributes(button, { class: "button", type: "button", "data-choice": choice });
      button.addEventListener("click", () => this.close(action));
      return button;
    });
    const title = buttons[0].dataset.colour ? gettext("Name a colour") : gettext("Swap hands with");
    setText(find("#picker-title"), title);
    find("#choices").replaceChildren(...buttons);
    this.#panel.hidden = false;
    setAttributes(slot, { "data-chosen": true });
    requestAnimationFrame(() => buttons[0].focus({ preventScroll: true }));
    return new Promise((answer) => {
      this.#question = { ways, slot, answer };
    });
  }

  /** @param {string[]} legal */
  keepIfOffered(legal) {
    if (this.#question?.ways.some((action) => !legal.includes(action))) this.close();
  }

  /** @param {string | null} action */
  close(action = null) {
    if (!this.#question) return;
    const { slot, answer } = this.#question;
    this.#question = null;
    if (this.#panel.querySelector(":focus-visible")) slot.focus({ preventScroll: true });
    this.#panel.hidden = true;
    setAttributes(slot, { "data-chosen": false });
    answer(action);
  }
}

/** @param {string} colour */
function colourButton(colour) {
  return element("button", { "data-colour": colour }, shapeElement(colour), colourName(colour));
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function playerButton({ players, view }, seat) {
  const player = players[seat];
  const name = element("bdi", { class: "name" }, playerName(player));
  const words = element("span", {}, name, element("small", {}, cardsText(view.counts[seat])));
  return element("button", { "data-player": player.id }, avatarElement(player.avatar), words);
}
