// Shows which key is which button, and lets the visitor change that, for gamepads too.

import { element, make, onClick } from "./dom.js";
import {
  bindSource,
  connected,
  isPressed,
  layoutOf,
  sourceName,
  watchForPress,
} from "./gamepads.js";
import { bindKey, isBindable, keyNames, layoutIsKnown } from "./keyboard.js";
import { choose } from "./settings.js";

const DIRECTIONS = ["left", "up", "down", "right"];
const HELP = "To change a key or a gamepad’s button, choose it and press another.";
const NOT_STORED = "That will last until the page is closed: this browser cannot store it.";

/** @param {string} button */
const nameOf = (button) => button[0].toUpperCase() + button.slice(1);
/** @param {string} button */
const badge = (button) => make("b", { className: "badge" }, nameOf(button));
/** @param {string} name */
const cap = (name) => make("kbd", {}, name);
const nextFrame = () => new Promise(requestAnimationFrame);

export class Bindings {
  #buttons;
  /** @type {{button: string, gamepad?: Gamepad} | null} The cell that awaits a press. */
  #asked = null;

  /** @param {string[]} buttons */
  constructor(buttons) {
    this.#buttons = buttons;
    addEventListener("keydown", (event) => this.#takeKey(event), { capture: true });
    // Firefox would click the focused cell as Space rises.
    element("bindings").addEventListener("keyup", (event) => event.preventDefault());
    element("menu").addEventListener("close", () => this.#finish(true));
    onClick("reset-bindings", () => this.#finish(choose({ keys: {}, keyNames: {}, gamepads: {} })));
    for (const type of ["gamepadconnected", "gamepaddisconnected"]) {
      addEventListener(type, () => this.#finish(true));
    }
    this.#finish(true);
    void layoutIsKnown.then(() => this.#draw());
  }

  /**
   * Asks in turn for each button that the gamepads lack.
   * @param {Gamepad[]} gamepads
   */
  askForMissing(gamepads = connected()) {
    for (const gamepad of gamepads) {
      const button = this.#buttons.find((it) => !layoutOf(gamepad)[it]);
      if (button) {
        return void this.#askGamepad(button, gamepad);
      }
    }
  }

  /** @param {boolean} isStored */
  #finish(isStored) {
    this.#asked = null;
    this.#draw(isStored ? HELP : NOT_STORED);
  }

  /** @param {string} button */
  #askKey(button) {
    this.#asked = { button };
    this.#draw(`Press the key for ${nameOf(button)}, or Escape to leave it.`);
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    const asked = this.#asked;
    if (!asked || event.repeat) {
      return;
    }
    if (event.code === "Escape") {
      event.preventDefault();
      this.#finish(true);
    } else if (!asked.gamepad && isBindable(event)) {
      event.preventDefault();
      this.#finish(bindKey(asked.button, event));
    }
  }

  /**
   * @param {string} button
   * @param {Gamepad} gamepad
   */
  async #askGamepad(button, gamepad) {
    const now = () => connected().find((it) => it.index === gamepad.index) ?? gamepad;
    const [asked, findPress] = [{ button, gamepad }, watchForPress(now())];
    this.#asked = asked;
    this.#draw(`On the gamepad, press what is to be ${nameOf(button)}.`);
    let source;
    while (this.#asked === asked && !(source = findPress(now()))) {
      await nextFrame();
    }
    if (!source) {
      return;
    }
    const isStored = bindSource(gamepad, button, source);
    while (this.#asked === asked && isPressed(now(), source)) {
      await nextFrame();
    }
    if (this.#asked === asked) {
      this.#finish(isStored);
      this.askForMissing([gamepad]);
    }
  }

  /** @param {string} [help] */
  #draw(help) {
    element("binding-help").textContent = help ?? element("binding-help").textContent;
    const moves = DIRECTIONS.flatMap((way) => keyNames(way).slice(0, 1));
    element("legend").replaceChildren(
      make("span", {}, "Move: ", ...moves.map(cap)),
      ...this.#buttons
        .filter((button) => !DIRECTIONS.includes(button))
        .map((it) => make("span", {}, badge(it), " is key ", ...keyNames(it).slice(0, 1).map(cap))),
    );

    const gamepads = [...new Map(connected().map((it) => [it.id, it])).values()];
    const headings = ["In the game", "Your key", ...gamepads.map((it) => it.id)];
    const focused = document.activeElement?.closest("#bindings button")?.id;
    element("bindings").replaceChildren(
      make("tr", {}, ...headings.map((text) => make("th", { title: text }, text))),
      ...this.#buttons.map((button) =>
        make(
          "tr",
          {},
          make("td", {}, badge(button)),
          ...[undefined, ...gamepads].map((gamepad) => this.#cell(button, gamepad)),
        ),
      ),
    );
    document.getElementById(focused ?? "")?.focus();
    if (this.#asked) {
      element("bindings")
        .querySelector("[aria-pressed=true]")
        ?.scrollIntoView({ block: "nearest" });
    }
  }

  /**
   * @param {string} button
   * @param {Gamepad | undefined} gamepad
   */
  #cell(button, gamepad) {
    const isAsked = this.#asked?.button === button && this.#asked.gamepad?.id === gamepad?.id;
    const names = gamepad ? (layoutOf(gamepad)[button] ?? []).map(sourceName) : keyNames(button);
    const properties = {
      id: `bind-${button}-${gamepad?.index ?? "key"}`,
      ariaPressed: String(isAsked),
      onclick: () => (gamepad ? void this.#askGamepad(button, gamepad) : this.#askKey(button)),
    };
    return make(
      "td",
      {},
      make("button", properties, isAsked ? "Press…" : names.join(" or ") || "—"),
    );
  }
}
