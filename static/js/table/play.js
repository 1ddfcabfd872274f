/** The play area: draws the view, and offers what it lists as legal. */

import { find, setAttributes, setText } from "../shared/dom.js";
import { format, gettext } from "../shared/i18n.js";
import { showScreen } from "../shared/screens.js";
import { Hand } from "./hand.js";
import { Moves } from "./moves.js";
import { Picker } from "./picker.js";
import { Piles } from "./piles.js";
import { Prompt } from "./prompt.js";
import { Seats } from "./seats.js";

/** @import { Session } from "../session/session.js" */
/** @import { Entrant, Player, Roster, RoundView, StateChange } from "../session/wire.js" */
/**
 * A round as the page shows it.
 * @typedef {object} Scene
 * @property {RoundView} view
 * @property {Roster} table
 * @property {(Entrant & Partial<Player>)[]} players By seat.
 * @property {number | null} seat Null for anyone who was not dealt in.
 * @property {boolean} myTurn
 * @property {boolean} turnCame Whether it has only now become this player's turn.
 */

/** How long a win is celebrated before the score sheet covers the table. */
export const WIN_MILLISECONDS = 2200;
const DOUBLE_TAP_MILLISECONDS = 350;
const DOUBLE_TAP_PIXELS = 24;

export class Play {
  /** @type {Scene | null} Null until the first deal. */
  scene = null;
  root = find("#play");
  seats = new Seats();
  piles = new Piles();
  hand = new Hand((card, slot) => this.#choose(card, slot));
  picker = new Picker();
  prompt = new Prompt(this.seats);

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.moves = new Moves(session);
    this.moves.addEventListener("change", () => this.#draw());
    session.onState((change) => this.#take(change));
    ignoreDoubleTaps(this.root);
    this.root.addEventListener("click", ({ target }) => {
      const button = /** @type {Element} */ (target).closest("button");
      if (button?.dataset.action) this.moves.act(button.dataset.action);
      else if (button?.id === "call") this.moves.call();
    });
  }

  /**
   * Calls `listener` once each state of a round is drawn, and at once for the one on screen.
   * @param {(scene: Scene, change: StateChange) => void} listener
   */
  onScene(listener) {
    this.session.onState((change) => this.scene && listener(this.scene, change));
  }

  /** @param {StateChange} change */
  #take(change) {
    this.scene = sceneOf(this.session, change);
    showScreen(this.root, Boolean(this.scene));
    if (!this.scene) return;
    if (change.events.some(({ type }) => type === "deal")) this.hand.clear();
    this.piles.take(this.scene.view, change);
    this.prompt.wind(this.scene);
    this.picker.keepIfOffered(this.scene.view.legal);
    this.#draw();
  }

  #draw() {
    const { scene, moves } = this;
    if (!scene) return;
    setAttributes(this.root, { "data-watching": scene.seat === null, "data-sending": moves.busy });
    this.seats.draw(scene);
    this.piles.draw(scene, moves.played);
    this.hand.draw(scene, moves.played);
    this.prompt.draw(scene);
    drawButtons(scene, moves);
  }

  /**
   * @param {string} card
   * @param {HTMLElement} slot
   */
  async #choose(card, slot) {
    if (!this.scene || this.moves.busy) return;
    const ways = this.moves.waysToPlay(card);
    this.picker.close();
    const action = ways.length > 1 ? await this.picker.ask(ways, this.scene, slot) : ways[0];
    if (action === null) return;
    this.hand.tapped = slot;
    // A card that is not listed is sent all the same: only the server can say why not.
    if (!(await this.moves.act(action ?? `play ${card}`))) this.hand.shake(slot);
  }
}

/**
 * @param {Session} session
 * @param {StateChange} change
 * @returns {Scene | null}
 */
function sceneOf({ view, table, you }, { previous }) {
  if (!view || !table || view.phase === "waiting") return null;
  // Between rounds people come and go, while the hands still belong to those who played them.
  const dealtIn = table.sheet?.rows ?? /** @type {Player[]} */ (table.seats);
  const players = dealtIn.map((one) => table.seats.find((now) => now?.id === one.id) ?? one);
  const found = players.findIndex(({ id }) => id === you?.player);
  const seat = found >= 0 && found === view.seat ? found : null;
  const myTurn = seat !== null && view.current === seat;
  const turnCame = myTurn && !(previous?.phase === "playing" && previous.current === seat);
  return { view, table, players, seat, myTurn, turnCame };
}

/**
 * @param {Scene} scene
 * @param {Moves} moves
 */
function drawButtons({ view }, moves) {
  const { legal, pending, hand } = view;
  const mayPlay = legal.some((action) => action.startsWith("play"));
  for (const action of ["draw", "pass"]) {
    const offered = legal.includes(action) && !moves.busy;
    setAttributes(find(`#${action}`), { "aria-disabled": !offered && "true" });
    find(`#${action}`).classList.toggle("primary", offered && !mayPlay);
  }
  const taking = pending > 0 && legal.includes("draw");
  setText(
    find("#draw"),
    taking ? format(gettext("Take %(total)s"), { total: pending }) : gettext("Draw"),
  );
  setAttributes(find("#pile"), { "data-urged": legal.includes("draw") && !mayPlay && !moves.busy });
  find("#pass").hidden = legal.includes("challenge");
  find("#challenge").hidden = !legal.includes("challenge");
  setAttributes(find("#call"), {
    "aria-pressed": String(moves.armed),
    "data-due": legal.includes("ono") || (mayPlay && hand?.length === 2),
  });
}

/**
 * The second tap of a pair would land on whatever the first put under the finger.
 * @param {HTMLElement} root
 */
function ignoreDoubleTaps(root) {
  /** @type {MouseEvent | null} */
  let last = null;
  root.addEventListener(
    "click",
    (tap) => {
      const doubled =
        last &&
        tap.timeStamp - last.timeStamp < DOUBLE_TAP_MILLISECONDS &&
        Math.hypot(tap.clientX - last.clientX, tap.clientY - last.clientY) < DOUBLE_TAP_PIXELS;
      if (doubled) tap.stopPropagation();
      else last = tap;
    },
    { capture: true },
  );
  // Every key's click is at one spot, so any key but Enter or Space shows a new intention.
  addEventListener("keydown", ({ key }) => {
    if (key !== "Enter" && key !== " ") last = null;
  });
}
