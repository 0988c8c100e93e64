// Every device, as one frame's controls.

import { Gamepads } from "./gamepads.js";
import { listenToKeys } from "./keyboard.js";
import { AWAY, Pointer } from "./pointer.js";
import { listenToTouches } from "./touch.js";

/** @typedef {{pads: number[], pointer: import("./pointer.js").Reading}} Controls */

export class Input {
  #buttons;
  #firstPad = [listenToKeys(), listenToTouches()];
  #gamepads;
  #pointer;

  /**
   * @param {import("./boot.js").Contents} contents
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} onUnknownGamepad
   */
  constructor({ buttons, usesPointer }, canvas, onUnknownGamepad) {
    this.#buttons = buttons;
    this.#gamepads = new Gamepads(onUnknownGamepad);
    this.#pointer = usesPointer ? new Pointer(canvas) : null;
  }

  /** @returns {Controls} */
  take() {
    const held = this.#gamepads.read();
    held[0].push(...this.#firstPad.flatMap((holds) => holds.take()));
    const pads = held.map((names) =>
      this.#buttons.reduce(
        (bits, name, bit) => (names.includes(name) ? bits | (1 << bit) : bits),
        0,
      ),
    );
    return { pads, pointer: this.#pointer?.take() ?? AWAY };
  }
}
