/** The replay page: moving through the round by button, slider and key. */

import { find, setAttributes, toast } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { mountReview, remarkAt } from "./remarks.js";
import { stepAt } from "./round.js";
import { drawStep } from "./scene.js";

const STEP_MILLISECONDS = 1300;

const slider = /** @type {HTMLInputElement} */ (find("#step"));
const last = Number(slider.max);
const now = () => slider.valueAsNumber;
let timer = 0;

async function goTo(wanted = now()) {
  slider.valueAsNumber = wanted;
  const number = now();
  if (number === last) run(false);
  try {
    const step = await stepAt(number);
    if (number !== now()) return;
    const place = format(gettext("Move %(number)s of %(last)s"), { number, last });
    setAttributes(slider, { "aria-valuetext": place });
    drawStep(step, place, remarkAt(number));
  } catch (error) {
    run(false);
    toast(/** @type {Error} */ (error).message);
  }
}

/** @param {boolean} running */
function run(running) {
  clearInterval(timer);
  timer = running ? setInterval(() => goTo(now() + 1), STEP_MILLISECONDS) : 0;
  setAttributes(find("#run"), { "aria-pressed": String(running) });
  if (running) goTo(now() === last ? 0 : now() + 1);
}

/** @param {number} [step] */
function stopAt(step) {
  run(false);
  return goTo(step);
}

const CONTROLS = [
  { button: "#first", key: "Home", step: () => 0 },
  { button: "#back", key: "ArrowLeft", step: () => now() - 1 },
  { button: "#forward", key: "ArrowRight", step: () => now() + 1 },
  { button: "#last", key: "End", step: () => last },
];

for (const { button, step } of CONTROLS) {
  find(button).addEventListener("click", () => stopAt(step()));
}
document.addEventListener("keydown", (event) => {
  const control = CONTROLS.find(({ key }) => key === event.key);
  const isForBrowser = event.altKey || event.ctrlKey || event.metaKey;
  if (!control || isForBrowser || event.target instanceof HTMLSelectElement) return;
  event.preventDefault();
  stopAt(control.step());
});
slider.addEventListener("input", () => stopAt());
find("#run").addEventListener("click", () => run(!timer));

// On plain HTTP a browser offers neither, and the address bar is the way to share.
find("#share").hidden = !(navigator.share || navigator.clipboard);
find("#share").addEventListener("click", async () => {
  if (navigator.share) return navigator.share({ url: location.href }).catch(() => {});
  await navigator.clipboard.writeText(location.href);
  toast(gettext("Link copied."));
});

mountReview(last, stopAt);
goTo();
