/** The hard computer player's second opinion: asking for it, and putting it into words. */

import { cardLabel, colourName } from "../shared/cards.js";
import { element, find, setAttributes, setText } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { names, reviewOf } from "./round.js";

/** @import { Remark } from "./round.js" */

/** @type {Remark[]} */
let remarks = [];

/** @param {number} step */
export function remarkAt(step) {
  return remarks.find((remark) => remark.action === step);
}

/** @param {Remark} remark */
export function describe({ played, better }) {
  return format(gettext("Chosen: %(played)s. Hard prefers: %(better)s."), {
    played: actionLabel(played),
    better: actionLabel(better),
  });
}

/**
 * @param {number} lastStep
 * @param {(step?: number) => void} goTo Without a step it draws the present one again.
 */
export function mountReview(lastStep, goTo) {
  const form = /** @type {HTMLFormElement} */ (find("#review"));
  const verdict = find("#verdict");

  /** @param {Remark[]} found */
  function list(found) {
    remarks = found;
    find("#remarks").replaceChildren(...remarks.map((remark) => entry(remark, goTo)));
    find("#marks").replaceChildren(...remarks.map(({ action }) => mark(action / lastStep)));
    goTo();
  }

  form.addEventListener("change", () => {
    setText(verdict, "");
    list([]);
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    const chosenSeat = () => Number(new FormData(form).get("seat"));
    const seat = chosenSeat();
    setAttributes(form, { "aria-busy": "true" });
    setText(verdict, gettext("Thinking…"));
    try {
      const review = await reviewOf(seat);
      if (seat !== chosenSeat()) return;
      list(review.remarks);
      setText(verdict, summary(review.reviewed, lastStep));
    } catch (error) {
      setText(verdict, /** @type {Error} */ (error).message);
    } finally {
      setAttributes(form, { "aria-busy": null });
    }
  });
}

/**
 * @param {number} reviewed
 * @param {number} lastStep
 */
function summary(reviewed, lastStep) {
  if (reviewed < lastStep) {
    return format(gettext("This round is so long that the review stops at move %(number)s."), {
      number: reviewed,
    });
  }
  return remarks.length
    ? gettext("Pick a move to see it on the table.")
    : gettext("Well played: hard found nothing that it would clearly change.");
}

/**
 * @param {Remark} remark
 * @param {(step: number) => void} goTo
 */
function entry(remark, goTo) {
  const place = format(gettext("After move %(number)s"), { number: remark.action });
  const parts = [element("strong", {}, place), element("span", {}, describe(remark))];
  const button = element("button", { type: "button", class: "button quiet" }, ...parts);
  button.addEventListener("click", async () => {
    await goTo(remark.action);
    find("#hands > [aria-current]").scrollIntoView({ block: "center" });
  });
  return element("li", {}, button);
}

/** @param {number} fraction */
function mark(fraction) {
  const dot = element("span");
  dot.style.left = `${fraction * 100}%`;
  return dot;
}

/** @param {string} action In the notation, such as `play W G`. */
function actionLabel(action) {
  const [verb, played, choice] = action.split(" ");
  if (verb === "draw") return gettext("Draw");
  if (verb === "pass") return gettext("Pass");
  if (verb === "challenge") return gettext("Challenge");
  const card = cardLabel(played);
  if (!choice) return card;
  return /\d/.test(choice)
    ? format(gettext("%(card)s, swapping with %(name)s"), { card, name: names[Number(choice)] })
    : format(gettext("%(card)s, naming %(colour)s"), { card, colour: colourName(choice) });
}
