// Downloads the game so far as a replay, and opens one to watch, seek in and take over.

import { element, isBrowsersKey, make, onClick, setText } from "./dom.js";
import { announce, mention, withdraw } from "./notices.js";

/** A long seek yields after this much work, to keep the page alive. */
const SEEK_MS = 30;
/** Drawing the bar costs as much as a frame of the game, so while that runs it is done seldom. */
const READING_MS = 200;
const SKIP_SECONDS = 5;
const DOWNLOAD_MS = 60_000;

export class Replays {
  /** @type {"own" | "watching" | "taken over"} Whose game is on show. */
  mode = "own";
  /** @type {Uint8Array<ArrayBuffer> | null} The replay that is being watched, as it was opened. */
  #watched = null;
  #isPaused = false;
  /** @type {number | null} The frame that a seek has yet to reach. */
  #target = null;
  #hasToldOfParting = false;
  #nextReading = 0;
  #machine;
  #contents;
  #onJump;
  #slider = /** @type {HTMLInputElement} */ (element("seek"));

  /**
   * @param {import("./machine.js").Machine} machine
   * @param {import("./boot.js").Contents} contents
   * @param {() => void} onJump Told when another moment or game is on show.
   */
  constructor(machine, contents, onJump) {
    this.#machine = machine;
    this.#contents = contents;
    this.#onJump = onJump;
    const chooser = /** @type {HTMLInputElement} */ (element("replay-file"));
    onClick("download", () => this.download());
    onClick("review", () => this.review());
    onClick("choose-replay", () => chooser.click());
    chooser.addEventListener("change", () => {
      void this.#openFile(chooser.files?.[0]);
      chooser.value = "";
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      void this.#openFile(event.dataTransfer?.files[0]);
    });

    onClick("pause", () => this.#togglePause());
    onClick("step-back", () => this.#step(-1));
    onClick("step-on", () => this.#step(1));
    onClick("take-over", () => this.#takeOver());
    onClick("leave-replay", () => this.#leave());
    this.#slider.addEventListener("input", () => this.#goTo(this.#slider.valueAsNumber));
    addEventListener("keydown", (event) => this.#takeKey(event));
  }

  /** Whether a replay is on show that is not to run now. */
  get isStill() {
    return this.mode === "watching" && (this.#isPaused || this.#target !== null);
  }

  download() {
    const replay = this.#watched ?? this.#replay();
    if (replay) {
      const time = new Date().toISOString().slice(0, 19).replace(/\D/g, "-");
      const href = URL.createObjectURL(new Blob([replay], { type: "application/octet-stream" }));
      make("a", { href, download: `${this.#contents.id}-${time}.replay` }).click();
      setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
    }
  }

  review() {
    const replay = this.#replay();
    if (replay) {
      this.#open("The replay", replay);
    }
  }

  /** Goes on with any seek, and shows where the replay is. */
  update() {
    if (this.mode !== "watching") {
      return;
    }
    const machine = this.#machine;
    if (this.#target !== null) {
      const until = performance.now() + SEEK_MS;
      while (this.#target !== null && performance.now() < until) {
        this.#target = machine.seek(this.#target) ? null : this.#target;
      }
      this.#onJump();
    }
    if (this.isStill || performance.now() >= this.#nextReading) {
      this.#nextReading = performance.now() + READING_MS;
      this.#showPlace();
    }
  }

  #showPlace() {
    const machine = this.#machine;
    const position = machine.position();
    this.#slider.valueAsNumber = this.#target ?? position;
    const clock = `${this.#time(position)} / ${this.#time(machine.length())}, frame ${position}`;
    setText(element("clock"), clock);
    setText(element("pressed"), this.#target === null ? machine.controls() : "Seeking…");
    setText(element("pause"), this.#isOver() ? "Again" : this.#isPaused ? "Play" : "Pause");
    if (machine.partedAt() && !this.#hasToldOfParting) {
      this.#hasToldOfParting = true;
      announce("replay", `From frame ${machine.partedAt()}, this is not what the recorder saw.`);
    }
  }

  /** @param {number} frame */
  #time(frame) {
    const seconds = Math.floor(frame / this.#contents.frameRate);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }

  #isOver() {
    return this.#machine.position() >= this.#machine.length() || this.#machine.whyStopped() !== "";
  }

  #replay() {
    const replay = this.#machine.replay();
    if (!replay.length) {
      this.#refuse("This game has gone on for longer than a replay can hold.");
    }
    return replay.length ? replay : null;
  }

  /** @param {string} problem */
  #refuse(problem) {
    /** @type {HTMLDialogElement} */ (element("menu")).close();
    announce("replay", problem);
  }

  /** @param {File | undefined} file */
  async #openFile(file) {
    if (!file) {
      return;
    }
    if (file.size > this.#machine.mostReplayBytes()) {
      return this.#refuse(`${file.name}: this is too large to be a replay.`);
    }
    await file.arrayBuffer().then(
      (bytes) => this.#open(file.name, new Uint8Array(bytes)),
      () => this.#refuse(`${file.name}: this could not be read. Choose it again.`),
    );
  }

  /**
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} replay
   */
  #open(name, replay) {
    const problem = this.#machine.openReplay(replay);
    if (problem) {
      // The rest is the line and a caret, which need a terminal.
      return this.#refuse(name + problem.split("\n")[0]);
    }
    /** @type {HTMLDialogElement} */ (element("menu")).close();
    this.#slider.max = String(this.#machine.length());
    this.#enter("watching", replay);
    if (this.#machine.isOfAnotherBuild()) {
      announce("replay", `${name} was recorded on another build, so it may go differently here.`);
    }
  }

  /**
   * @param {Replays["mode"]} mode
   * @param {Uint8Array<ArrayBuffer> | null} watched
   */
  #enter(mode, watched = null) {
    this.#watched = watched;
    [this.mode, this.#isPaused, this.#target, this.#hasToldOfParting] = [mode, false, null, false];
    document.body.classList.toggle("watching", mode === "watching");
    element("leave-replay").hidden = mode === "own";
    this.#nextReading = 0;
    withdraw("replay");
    this.#onJump();
  }

  #takeOver() {
    if (this.#machine.whyStopped()) {
      return mention("replay", "The game has stopped here. Go back a little to take over.");
    }
    this.#machine.takeOver();
    this.#enter("taken over");
    mention("replay", "You are playing on from the replay, which does not change your save.");
  }

  #leave() {
    this.#machine.closeReplay();
    this.#enter("own");
  }

  #togglePause() {
    const isOver = this.#isOver();
    this.#isPaused = !isOver && !this.#isPaused;
    if (isOver) {
      this.#goTo(1);
    }
  }

  /** @param {number} frame */
  #goTo(frame) {
    this.#target = Math.max(1, Math.min(frame, this.#machine.length()));
  }

  /** @param {number} frames */
  #skip(frames) {
    this.#goTo((this.#target ?? this.#machine.position()) + frames);
  }

  /** @param {number} frames */
  #step(frames) {
    this.#isPaused = true;
    this.#skip(frames);
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    const skip = SKIP_SECONDS * this.#contents.frameRate;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => this.#togglePause(),
      arrowleft: () => this.#skip(-skip),
      arrowright: () => this.#skip(skip),
      ",": () => this.#step(-1),
      ".": () => this.#step(1),
      t: () => this.#takeOver(),
    };
    const action = actions[event.key.toLowerCase()];
    if (action && this.mode === "watching" && !isBrowsersKey(event)) {
      event.preventDefault();
      action();
    }
  }
}
