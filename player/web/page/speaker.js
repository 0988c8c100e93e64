// Plays each frame's sound straight after the last.

/** How far ahead sound is queued when it starts, and the most that it may get ahead, in seconds. */
const CUSHION = 0.05;
const MOST_AHEAD = 0.15;

export class Speaker {
  muted = false;
  #rate;
  /** @type {AudioContext | undefined} */
  #context;
  /** When the queued sound ends, in samples, so that frames join exactly. */
  #end = 0;

  /** @param {number} rate */
  constructor(rate) {
    this.#rate = rate;
  }

  /** Browsers allow sound only from within a key press, a click or a touch. */
  wake() {
    this.#context ??= new AudioContext({ sampleRate: this.#rate });
    void this.#context.resume();
  }

  get isAwake() {
    return this.#context?.state === "running";
  }

  /** @param {Int16Array} samples Left and right in turn. */
  play(samples) {
    const context = this.#context;
    if (!context || !this.isAwake || this.muted) {
      return;
    }
    const ahead = this.#end / this.#rate - context.currentTime;
    if (ahead > MOST_AHEAD) {
      return;
    }
    if (ahead <= 0) {
      this.#end = Math.ceil((context.currentTime + CUSHION) * this.#rate);
    }
    const buffer = context.createBuffer(2, samples.length / 2, this.#rate);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let index = 0; index < channel.length; index += 1) {
        channel[index] = samples[2 * index + side] / 32768;
      }
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#end / this.#rate);
    this.#end += buffer.length;
  }
}
