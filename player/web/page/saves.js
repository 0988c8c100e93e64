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

/** @param {string} key */
function read(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    // Some frames are allowed no storage. That is worth a message only if the game saves.
    return null;
  }
}

export class Saves {
  #machine;
  #tell;
  #offer;
  #key;
  /** Where the owner of the game's id is noted, unless that is another game. */
  #ownerKey;
  /** What this page found there, or last stored. It replaces nothing else. */
  #expected;
  #hasStored = false;
  /** @type {string | null} Where it saves instead, once another tab has changed the save. */
  #aside = null;

  /**
   * @param {import("./machine.js").Machine} machine
   * @param {(message: string) => void} tell
   * @param {(takeOver: () => void) => void} offer Lets the player put this page's save first.
   */
  constructor(machine, tell, offer) {
    this.#machine = machine;
    this.#tell = tell;
    this.#offer = offer;
    const id = machine.filingName("");
    const name = machine.filingName(read(`vblank:${id}:owner`) ?? "");
    this.#key = `vblank:${name}`;
    this.#ownerKey = name === id ? `vblank:${id}:owner` : null;
    this.#expected = read(this.#key);
  }

  load() {
    return decode(this.#expected ?? "") ?? new Uint8Array();
  }

  /** Stores the game's save if it has changed. */
  store() {
    const save = this.#machine.changedSave();
    if (save) {
      this.#try(() => this.#store(HEADING + btoa(String.fromCharCode(...save))));
    }
  }

  /** @param {string} next */
  #store(next) {
    if (this.#aside) {
      localStorage.setItem(this.#aside, next);
      return;
    }
    const text = localStorage.getItem(this.#key);
    if (text !== null && text !== this.#expected && text !== next) {
      const aside = (this.#aside = this.#keep(next));
      this.#tell("Another tab has saved this game, so this tab’s save is being kept apart.");
      this.#offer(() => this.#try(() => this.#takeOver(aside)));
      return;
    }
    const old = decode(text ?? "");
    // The game's own saves are not copied, or it could fill the storage by changing its header.
    if (text !== null && !this.#hasStored && (!old || this.#machine.mustKeep(old))) {
      this.#keep(text);
      this.#tell("The old save was damaged or from another version. A copy of it has been kept.");
    }
    this.#replace(next);
  }

  /** @param {string} aside */
  #takeOver(aside) {
    this.#keep(localStorage.getItem(this.#key) ?? "");
    this.#replace(localStorage.getItem(aside) ?? "");
    localStorage.removeItem(aside);
    this.#aside = null;
    this.#tell("This tab’s save is now the game’s. A copy of the other has been kept.");
  }

  /** @param {string} text */
  #replace(text) {
    if (this.#ownerKey && !this.#hasStored) {
      localStorage.setItem(this.#ownerKey, this.#machine.owner());
    }
    localStorage.setItem(this.#key, text);
    this.#expected = text;
    this.#hasStored = true;
  }

  /**
   * Stores a text under a key that is not in use, and returns that.
   * @param {string} text
   */
  #keep(text) {
    let time = Date.now();
    while (localStorage.getItem(`${this.#key}:kept:${time}`) !== null) {
      time += 1;
    }
    localStorage.setItem(`${this.#key}:kept:${time}`, text);
    return `${this.#key}:kept:${time}`;
  }

  /** @param {() => void} write */
  #try(write) {
    try {
      write();
    } catch {
      this.#tell("This browser is not letting the game save.");
    }
  }
}
