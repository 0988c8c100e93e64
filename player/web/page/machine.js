// The console. src/lib.rs is the other half of this interface, and says what each call does.

/**
 * @typedef {"reserve" | "buffer" | "load" | "id" | "power_on" | "tick" | "why_stopped" | "picture"
 *   | "width" | "samples" | "controls" | "changed_save" | "filing_name" | "owner" | "must_keep"
 *   | "replay" | "most_replay_bytes" | "open_replay" | "close_replay" | "take_over" | "seek"
 *   | "position" | "length" | "parted_at" | "is_of_another_build"} Export
 * @typedef {Record<Export, (...numbers: number[]) => number> & {memory: WebAssembly.Memory}} Core
 */

const TICKS = /** @type {const} */ (["lag", "frame", "ended", "faulted", "played out"]);

/** @type {Record<string, string | undefined>} Text with neither mark is UTF-8. */
const BYTE_ORDERS = { "255,254": "utf-16le", "254,255": "utf-16be" };

export class Machine {
  #core;

  /** @param {Core} core */
  constructor(core) {
    this.#core = core;
  }

  /** @param {Uint8Array<ArrayBuffer>} module Whole, so any failure is the browser's. */
  static async compile(module) {
    try {
      const { instance } = await WebAssembly.instantiate(module);
      return new Machine(/** @type {Core} */ (instance.exports));
    } catch (error) {
      const problem = `This browser does not run WebAssembly with SIMD here (${error}).`;
      throw new DOMException(problem, "NotSupportedError");
    }
  }

  /**
   * Returns what is wrong with the ROM, if anything.
   * @param {Uint8Array} rom
   */
  load(rom) {
    this.#send(rom);
    return this.#text(this.#core.load());
  }

  id() {
    return this.#text(this.#core.id());
  }

  /**
   * @param {number} seed
   * @param {Uint8Array} save
   */
  powerOn(seed, save) {
    this.#send(save);
    this.#core.power_on(seed);
  }

  /**
   * Runs for a sixtieth of a second.
   * @param {import("./input.js").Controls} controls
   */
  tick({ pads, pointer: { x, y, buttons, notches } }) {
    return TICKS[this.#core.tick(...pads, x, y, buttons, notches)];
  }

  whyStopped() {
    return this.#text(this.#core.why_stopped());
  }

  /** It is not copied, so it lasts only until the next call. */
  picture() {
    const { buffer, byteOffset, length } = this.#view(this.#core.picture());
    return new ImageData(new Uint8ClampedArray(buffer, byteOffset, length), this.#core.width());
  }

  samples() {
    return new Int16Array(this.#view(this.#core.samples()).slice().buffer);
  }

  controls() {
    return this.#text(this.#core.controls());
  }

  changedSave() {
    const length = this.#core.changed_save();
    return length ? this.#view(length).slice() : null;
  }

  /** @param {Uint8Array} stored */
  mustKeep(stored) {
    this.#send(stored);
    return this.#core.must_keep() !== 0;
  }

  /** @param {string} ownerOfId Empty if it has none. */
  filingName(ownerOfId) {
    this.#send(new TextEncoder().encode(ownerOfId));
    return this.#text(this.#core.filing_name());
  }

  owner() {
    return this.#text(this.#core.owner());
  }

  replay() {
    return this.#view(this.#core.replay()).slice();
  }

  mostReplayBytes() {
    return this.#core.most_replay_bytes();
  }

  /**
   * Returns what is wrong with the replay, if anything, to go after its name.
   * @param {Uint8Array} replay
   */
  openReplay(replay) {
    const encoding = BYTE_ORDERS[replay.subarray(0, 2).join()];
    this.#send(new TextEncoder().encode(new TextDecoder(encoding).decode(replay)));
    return this.#text(this.#core.open_replay());
  }

  closeReplay() {
    this.#core.close_replay();
  }

  takeOver() {
    this.#core.take_over();
  }

  /** @param {number} frame */
  seek(frame) {
    return this.#core.seek(frame) !== 0;
  }

  position() {
    return this.#core.position();
  }

  length() {
    return this.#core.length();
  }

  partedAt() {
    return this.#core.parted_at();
  }

  isOfAnotherBuild() {
    return this.#core.is_of_another_build() !== 0;
  }

  /** @param {Uint8Array} bytes */
  #send(bytes) {
    this.#core.reserve(bytes.length);
    this.#view(bytes.length).set(bytes);
  }

  /** @param {number} length */
  #view(length) {
    const start = this.#core.buffer() >>> 0;
    return new Uint8Array(this.#core.memory.buffer, start, length);
  }

  /** @param {number} length */
  #text(length) {
    return new TextDecoder().decode(this.#view(length));
  }
}
