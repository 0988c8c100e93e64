// The first pad's buttons that keys and fingers hold.

export class Holds {
  /** @type {Map<string | number, string[]>} What each key or finger holds. */
  #held = new Map();
  /** @type {Set<string>} What was pressed since the last frame, so that a short tap counts. */
  #tapped = new Set();

  /**
   * @param {string | number} source
   * @param {string[]} buttons
   */
  hold(source, buttons) {
    const before = this.#held.get(source);
    buttons.filter((it) => !before?.includes(it)).forEach((it) => this.#tapped.add(it));
    this.#held.set(source, buttons);
  }

  /** @param {string | number} source */
  release(source) {
    this.#held.delete(source);
  }

  releaseAll() {
    this.#held.clear();
  }

  get held() {
    return [...this.#held.values()].flat();
  }

  /** The buttons for a frame. */
  take() {
    const buttons = [...this.#tapped, ...this.held];
    this.#tapped.clear();
    return buttons;
  }
}
