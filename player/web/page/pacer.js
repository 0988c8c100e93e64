// Says when frames are due, by the clock, so that the display's rate does not matter.

/** A longer backlog is a stall, or a hidden tab. It is forgotten, so that the game does not race. */
const MOST_FRAMES_AT_ONCE = 6;

/** A frame may run this fraction early or late, so that jitter at 60 Hz does not double frames. */
const SLACK = 0.25;

export class Pacer {
  #period;
  #next = -Infinity;

  /** @param {number} frameRate */
  constructor(frameRate) {
    this.#period = 1000 / frameRate;
  }

  /**
   * How many frames to run now.
   * @param {number} now In milliseconds.
   */
  takeDue(now) {
    if (now - this.#next > MOST_FRAMES_AT_ONCE * this.#period) {
      this.#next = now;
    }
    const late = (now - this.#next) / this.#period;
    const due = late < -SLACK ? 0 : 1 + Math.max(0, Math.floor(late - SLACK));
    this.#next += due * this.#period;
    return due;
  }
}
