// A mouse, a pen or a finger on the picture.

/**
 * @typedef {{x: number, y: number, buttons: number}} Place In the game's pixels.
 * @typedef {Place & {notches: number}} Reading
 */

/** @type {Reading} */
export const AWAY = { x: -1, y: -1, buttons: 0, notches: 0 };

/** Left, right and middle have the same bits in a browser as on the console. */
const BUTTONS = 0b111;
const MOST_NOTCHES = 7;
/** Clicks faster than the frames wait their turn, up to this many changes. */
const MOST_WAITING = 8;
/** A notch in each of `WheelEvent`'s units: pixels, lines and pages. */
const NOTCH = [100, 3, 1];
/** A step this large is a wheel's, and smaller ones are a touchpad's. */
const LEAST_WHEEL_STEP = 0.4;

export class Pointer {
  #canvas;
  /** @type {Place} */
  #now = AWAY;
  /** @type {Place[]} Each press and release gets a frame, at the place where it happened. */
  #changes = [];
  #notches = 0;
  /** @type {number | null} The pointer that is down. Others wait until it rises. */
  #owner = null;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#follow(event);
    });
    canvas.addEventListener("pointermove", (event) => this.#follow(event));
    canvas.addEventListener("pointerup", (event) => this.#follow(event));
    for (const type of /** @type {const} */ (["pointerleave", "pointercancel"])) {
      canvas.addEventListener(type, (event) => this.#isFor(event) && this.#go(AWAY, null));
    }
    addEventListener("blur", () => this.#go(AWAY, null));
    canvas.addEventListener("wheel", (event) => this.#turn(event), { passive: false });
    // The right button and the middle one are the game's.
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
  }

  /** @returns {Reading} What it does in a frame. */
  take() {
    const place = this.#changes.shift() ?? this.#now;
    const notches = Math.max(-MOST_NOTCHES, Math.min(MOST_NOTCHES, Math.trunc(this.#notches)));
    this.#notches -= notches;
    return { ...place, notches };
  }

  /** @param {PointerEvent} event */
  #isFor({ pointerId }) {
    return this.#owner === null || this.#owner === pointerId;
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    // Only a press on the picture counts, and not a drag that began elsewhere.
    const isHeld = event.type === "pointerdown" || this.#owner !== null;
    if (this.#isFor(event) && (isHeld || event.pointerType !== "touch")) {
      const buttons = isHeld ? event.buttons & BUTTONS : 0;
      this.#go({ ...this.#pixelOf(event), buttons }, buttons ? event.pointerId : null);
    }
  }

  /**
   * @param {Place} place
   * @param {number | null} owner
   */
  #go(place, owner) {
    if (place.buttons !== this.#now.buttons && this.#changes.length < MOST_WAITING) {
      this.#changes.push(place);
    }
    [this.#now, this.#owner] = [place, owner];
  }

  /** @param {WheelEvent} event */
  #turn(event) {
    // With Control, it is the browser's zoom.
    if (!event.ctrlKey) {
      event.preventDefault();
      // Firefox counts in lines only for a page that asks for the unit first.
      const unit = NOTCH[event.deltaMode];
      const step = Math.abs(event.deltaY / unit);
      const notches = step < LEAST_WHEEL_STEP ? step : Math.max(1, Math.round(step));
      this.#notches += Math.sign(event.deltaY) * notches;
      this.#now = { ...this.#now, ...this.#pixelOf(event) };
    }
  }

  /**
   * A drag that leaves the picture stays on its edge.
   * @param {MouseEvent} event
   */
  #pixelOf({ clientX, clientY }) {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    return {
      x: Math.max(0, Math.floor(((clientX - left) * this.#canvas.width) / width)),
      y: Math.max(0, Math.floor(((clientY - top) * this.#canvas.height) / height)),
    };
  }
}
