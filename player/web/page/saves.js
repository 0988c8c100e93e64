// Save RAM in the browser's local storage.

const HEADING = "vblank-save 1 ";

/**
 * The save RAM in a stored text, or null if it is damaged or of a newer version.
 * @param {string} text
 */
function decode(text) {
  try {
    const bytes = text.startsWith(HEADING) ? atob(text.slice(HEADING.length)) : null;
    return bytes === null ? null : Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
  } catch {
    return null;
  }
}

export class Saves {
  #key;
  #tell;
  /** @type {string | null} What this page last stored. */
  #stored = null;

  /**
   * @param {string} game
   * @param {(message: string) => void} tell
   */
  constructor(game, tell) {
    this.#key = `vblank:${game}`;
    this.#tell = tell;
  }

  load() {
    try {
      return decode(localStorage.getItem(this.#key) ?? "") ?? new Uint8Array();
    } catch {
      // Some frames are allowed no storage. That is worth a message only if the game saves.
      return new Uint8Array();
    }
  }

  /**
   * Stores the game's save if it has changed, first copying one that the game could not read.
   * @param {import("./machine.js").Machine} machine
   */
  store(machine) {
    const save = machine.changedSave();
    if (!save) {
      return;
    }
    try {
      const text = localStorage.getItem(this.#key);
      const old = decode(text ?? "");
      // The game's own saves are not copied, or it could fill the storage by changing its header.
      if (text !== null && text !== this.#stored && (!old || machine.mustKeep(old))) {
        localStorage.setItem(`${this.#key}:kept:${Date.now()}`, text);
        this.#tell("The old save was damaged or from another version. A copy of it has been kept.");
      }
      const next = HEADING + btoa(String.fromCharCode(...save));
      localStorage.setItem(this.#key, next);
      this.#stored = next;
    } catch {
      this.#tell("This browser is not letting the game save.");
    }
  }
}
