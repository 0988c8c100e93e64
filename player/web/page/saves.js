// Save RAM in the browser's local storage.

const HEADING = "vblank-save 1 ";
const RETRY_MS = 1000;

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

/** @typedef {Pick<typeof import("./notices.js"), "announce" | "mention" | "withdraw">} Notices */

export class Saves {
  #machine;
  #notices;
  /** @type {string | null} What this page found stored, or last stored. It replaces nothing else. */
  #expected = null;
  #wasUnreadable = false;
  #hasStored = false;
  /** @type {string | null} Where it saves instead, once the save is not the one that it knows. */
  #aside = null;
  /** @type {string | null} The game's latest save, until the storage has taken it. */
  #unwritten = null;
  #isFailing = false;
  /** The stored save is for the next start, and this game must not write over it. */
  #isFrozen = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  #lastCopy = "";

  /**
   * @param {import("./machine.js").Machine} machine
   * @param {Notices} notices
   */
  constructor(machine, notices) {
    this.#machine = machine;
    this.#notices = notices;
  }

  load() {
    try {
      this.#expected = localStorage.getItem(this.#key());
    } catch {
      // Some frames are allowed no storage. That is worth a message only if the game saves.
      this.#wasUnreadable = true;
    }
    return decode(this.#expected ?? "") ?? new Uint8Array();
  }

  /** Stores the game's save if it has changed. */
  store() {
    const save = this.#machine.changedSave();
    if (save) {
      this.#unwritten = HEADING + btoa(String.fromCharCode(...save));
      if (!this.#isFailing) {
        this.flush();
      }
    }
  }

  /** Writes a save that is waiting, and goes on trying until the storage takes it. */
  flush() {
    if (this.#unwritten === null || this.#isFrozen) {
      return;
    }
    try {
      this.#write(this.#unwritten);
      this.#unwritten = null;
      if (this.#isFailing) {
        this.#notices.mention("storage", "The game has now been saved.");
      }
      this.#isFailing = false;
    } catch {
      if (!this.#isFailing) {
        const problem = "This browser is not letting the game save. It will keep trying.";
        this.#notices.announce("storage", problem);
      }
      this.#isFailing = true;
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.flush(), RETRY_MS);
    }
  }

  /** The saves that were set aside and could be used, latest first, but for this tab's own. */
  kept() {
    try {
      const prefix = `${this.#key()}:kept:`;
      return Object.keys(localStorage)
        .filter((key) => key.startsWith(prefix) && key !== this.#aside)
        .filter((key) => decode(localStorage.getItem(key) ?? ""))
        .map((key) => ({ key, time: new Date(Number(key.slice(prefix.length))) }))
        .sort((a, b) => Number(b.time) - Number(a.time));
    } catch {
      return [];
    }
  }

  /**
   * Leaves a save that was set aside for the game's next start, and says whether it could. The game
   * runs on until a reload is answered, so it saves no more.
   * @param {string} kept Its key.
   */
  useAtNextStart(kept) {
    this.flush();
    if (!this.#use(kept)) {
      return false;
    }
    this.#isFrozen = true;
    this.#notices.announce("save", "The game will not save until the page has reloaded.");
    return true;
  }

  /**
   * Makes a save that was set aside the game's, and sets that aside. Says whether it could.
   * @param {string} kept Its key.
   */
  #use(kept) {
    try {
      const [old, text] = [this.#key(), kept].map((key) => localStorage.getItem(key));
      if (text === null) {
        return false;
      }
      if (old !== null) {
        this.#keep(old);
      }
      this.#replace(text);
      localStorage.removeItem(kept);
      return true;
    } catch {
      this.#notices.mention("storage", "This browser is not letting the saves change places.");
      return false;
    }
  }

  /** Another game may own this one's id. */
  #key() {
    const owner = localStorage.getItem(`${this.#keyOfId()}:owner`);
    return `vblank:${this.#machine.filingName(owner ?? "")}`;
  }

  #keyOfId() {
    return `vblank:${this.#machine.filingName("")}`;
  }

  /** @param {string} next */
  #write(next) {
    if (this.#aside) {
      localStorage.setItem(this.#aside, next);
      return;
    }
    const text = localStorage.getItem(this.#key());
    if (text !== null && text !== this.#expected && text !== next) {
      this.#saveApart(next);
      return;
    }
    const old = decode(text ?? "");
    // The game's own saves are not copied, or it could fill the storage by changing its header.
    if (text !== null && !this.#hasStored && (!old || this.#machine.mustKeep(old))) {
      this.#keep(text);
      const news = "The old save was damaged or from another version. A copy of it has been kept.";
      this.#notices.mention("save", news);
    }
    this.#replace(next);
  }

  /** @param {string} next */
  #saveApart(next) {
    const aside = (this.#aside = this.#keep(next));
    const cause = this.#wasUnreadable
      ? "The game began without its save, which the browser would not read"
      : "Another tab has saved this game";
    this.#notices.announce("save", `${cause}, so this tab’s save is being kept apart.`, {
      "Use this tab’s save": () => {
        if (this.#use(aside)) {
          this.#aside = null;
          const news = "This tab’s save is now the game’s. The other is in the menu.";
          this.#notices.mention("save", news);
        }
      },
    });
  }

  /** @param {string} text */
  #replace(text) {
    const key = this.#key();
    if (key === this.#keyOfId() && !this.#hasStored) {
      localStorage.setItem(`${key}:owner`, this.#machine.owner());
    }
    localStorage.setItem(key, text);
    this.#expected = text;
    this.#hasStored = true;
    this.#wasUnreadable = false;
  }

  /**
   * Stores a text under a key that is not in use, and returns that. However often a write is tried
   * again, this page makes one copy.
   * @param {string} text
   */
  #keep(text) {
    if (this.#lastCopy && localStorage.getItem(this.#lastCopy) === text) {
      return this.#lastCopy;
    }
    const prefix = `${this.#key()}:kept:`;
    let time = Date.now();
    while (localStorage.getItem(prefix + time) !== null) {
      time += 1;
    }
    localStorage.setItem(prefix + time, text);
    return (this.#lastCopy = prefix + time);
  }
}
