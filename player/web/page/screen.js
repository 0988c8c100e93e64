// The picture, as large as there is room for.

import { element } from "./dom.js";

/** On a small screen, whole pixels are given up if they would cost more than this of its side. */
const MOST_WASTE = 0.1;

export class Screen {
  canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
  #stage = element("stage");
  #context = /** @type {CanvasRenderingContext2D} */ (
    this.canvas.getContext("2d", { alpha: false })
  );

  /** @param {ImageData} first */
  constructor({ width, height }) {
    Object.assign(this.canvas, { width, height });
    new ResizeObserver(() => this.#fit()).observe(this.#stage);
    this.#fit();
  }

  /** @param {ImageData} picture */
  draw(picture) {
    this.#context.putImageData(picture, 0, 0);
  }

  #fit() {
    const { canvas } = this;
    const room = this.#stage.getBoundingClientRect();
    const [width, height] = [room.width, room.height].map((side) => side * devicePixelRatio);
    const most = Math.min(width / canvas.width, height / canvas.height);
    const isSmall = most < 2 || document.body.classList.contains("touch");
    const scale = isSmall && Math.floor(most) < most * (1 - MOST_WASTE) ? most : Math.floor(most);
    /** @param {number} pixels */
    const css = (pixels) => `${Math.round(pixels) / devicePixelRatio}px`;
    Object.assign(canvas.style, {
      width: css(canvas.width * scale),
      height: css(canvas.height * scale),
      left: css((width - canvas.width * scale) / 2),
      top: css((height - canvas.height * scale) / 2),
    });
  }
}
