// Asks for a click whenever the keys would not reach the page.

import { element } from "./dom.js";

export class Focus {
  /** The page has had the keys and lost them. Before that, the game runs, to show its title. */
  isLost = false;
  #prompt = element("prompt");

  constructor() {
    addEventListener("blur", () => {
      this.isLost = true;
      this.#ask();
    });
    // Safari does not always give a frame the focus when it is touched.
    for (const type of ["focus", "keydown", "pointerup"]) {
      addEventListener(type, () => {
        this.isLost = false;
        this.#prompt.hidden = true;
      });
    }
    this.#prompt.addEventListener("click", () => {
      window.focus();
      this.#prompt.blur();
    });
    if (!document.hasFocus()) {
      this.#ask();
    }
  }

  #ask() {
    const verb = document.body.classList.contains("touch") ? "Tap" : "Click";
    this.#prompt.children[0].textContent = `${verb} here to ${this.isLost ? "go on" : "play"}`;
    this.#prompt.hidden = false;
  }
}
