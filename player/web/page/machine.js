// The console. src/lib.rs is the other half of this interface.

/**
 * @typedef {"reserve" | "buffer" | "load" | "power_on" | "tick" | "why_stopped" | "picture"
 *   | "samples" | "changed_save" | "must_keep" | "filing_name" | "owner" | "width" | "hashes"
 *   | "pads"} Export
 * @typedef {Record<Export, (...numbers: number[]) => number> & {memory: WebAssembly.Memory}} Core
 */

const TICKS = /** @type {const} */ (["lag", "frame", "ended", "faulted"]);

/** @param {string} name */
async function download(name) {
  const response = await fetch(name);
  if (!response.ok) {
    throw new Error(`${name} could not be fetched (${response.status}).`);
  }
  return response.arrayBuffer();
}

export class Machine {
  #core;

  /** @param {Core} core */
  constructor(core) {
    this.#core = core;
  }

  /** A console with this folder's game in it. */
  static async load() {
    // Not streamed, because that needs the host to know WebAssembly's media type.
    const [module, rom] = await Promise.all([download("vblank.wasm"), download("game.rom")]);
    const { instance } = await WebAssembly.instantiate(module);
    const machine = new Machine(/** @type {Core} */ (instance.exports));
    machine.#send(new Uint8Array(rom));
    const problem = machine.#text(machine.#core.load());
    if (problem) {
      throw new Error(`game.rom: ${problem}`);
    }
    return machine;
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
   * @param {number[]} pads Each of the four pads' buttons.
   */
  tick(pads) {
    return TICKS[this.#core.tick(...pads)];
  }

  whyStopped() {
    return this.#text(this.#core.why_stopped());
  }

  picture() {
    const pixels = new Uint8ClampedArray(this.#receive(this.#core.picture()));
    return new ImageData(pixels, this.#core.width());
  }

  samples() {
    return new Int16Array(this.#receive(this.#core.samples()));
  }

  /** Save RAM, if it has changed since this was last asked. */
  changedSave() {
    const length = this.#core.changed_save();
    return length ? new Uint8Array(this.#receive(length)) : null;
  }

  /**
   * Whether the game's save would replace one that it could not read.
   * @param {Uint8Array} stored
   */
  mustKeep(stored) {
    this.#send(stored);
    return this.#core.must_keep() !== 0;
  }

  /**
   * The name to keep the save under: the game's id, unless another game owns that.
   * @param {string} ownerOfId Empty if it has none.
   */
  filingName(ownerOfId) {
    this.#send(new TextEncoder().encode(ownerOfId));
    return this.#text(this.#core.filing_name());
  }

  owner() {
    return this.#text(this.#core.owner());
  }

  /** The last frame's watch, picture and sound hashes. */
  hashes() {
    return new BigUint64Array(this.#receive(this.#core.hashes()));
  }

  /** What the game was last given on each pad. */
  pads() {
    return new Uint32Array(this.#receive(this.#core.pads()));
  }

  /** @param {Uint8Array} bytes */
  #send(bytes) {
    this.#core.reserve(bytes.length);
    const start = this.#core.buffer();
    new Uint8Array(this.#core.memory.buffer).set(bytes, start);
  }

  /** @param {number} length */
  #receive(length) {
    const start = this.#core.buffer();
    return this.#core.memory.buffer.slice(start, start + length);
  }

  /** @param {number} length */
  #text(length) {
    return new TextDecoder().decode(this.#receive(length));
  }
}
