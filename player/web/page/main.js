// Puts the page together and runs the game.

import { Input } from "./input.js";
import { Machine } from "./machine.js";
import { Pacer } from "./pacer.js";
import { Saves } from "./saves.js";
import { Speaker } from "./speaker.js";

const NOTICE_MS = 6000;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [stage, message, mute, fullscreen] = ["stage", "message", "mute", "fullscreen"].map(element);
const canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
const { buttons = "", frameRate, sampleRate } = document.body.dataset;

/** @param {string} text Nothing hides the message. */
function show(text) {
  message.textContent = text;
  message.hidden = !text;
}

/** @param {string} text */
function showBriefly(text) {
  show(text);
  setTimeout(() => message.textContent === text && show(""), NOTICE_MS);
}

/** Gives each of the game's pixels a whole number of the display's, if there is room for one. */
function fit() {
  const [width, height] = [stage.clientWidth, stage.clientHeight].map(
    (side) => side * devicePixelRatio,
  );
  const most = Math.min(width / canvas.width, height / canvas.height);
  const scale = Math.floor(most) || most;
  /** @param {number} pixels */
  const css = (pixels) => `${Math.round(pixels) / devicePixelRatio}px`;
  Object.assign(canvas.style, {
    width: css(canvas.width * scale),
    height: css(canvas.height * scale),
    left: css((width - canvas.width * scale) / 2),
    top: css((height - canvas.height * scale) / 2),
  });
}

export const speaker = new Speaker(Number(sampleRate));
for (const gesture of ["keydown", "pointerup"]) {
  addEventListener(gesture, () => speaker.wake());
}
// A button that kept the focus after a click would take Enter and Space from the game.
for (const button of [mute, fullscreen]) {
  button.addEventListener("pointerup", () => button.blur());
}
mute.addEventListener("click", () => {
  speaker.muted = !speaker.muted;
  mute.ariaPressed = String(speaker.muted);
});
fullscreen.hidden = !document.fullscreenEnabled;
fullscreen.addEventListener("click", () => {
  void (document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen());
});
addEventListener("contextmenu", (event) => {
  if (event.target instanceof Element && event.target.closest(".touch")) {
    event.preventDefault();
  }
});
new ResizeObserver(fit).observe(stage);

show("Loading…");
export const machine = await Machine.load().catch((error) => {
  show(`The game could not be loaded. ${error.message}`);
  throw error;
});
const input = new Input(buttons.split(" "));
const pacer = new Pacer(Number(frameRate));
const saves = new Saves(machine, showBriefly, (takeOver) => {
  const offer = Object.assign(document.createElement("button"), {
    type: "button",
    textContent: "Use this tab’s save",
    onclick() {
      offer.remove();
      takeOver();
    },
  });
  mute.before(offer);
});
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
let pads = [0, 0, 0, 0];
let isBetweenFrames = true;

/** @param {number} now */
function animate(now) {
  const due = pacer.takeDue(now);
  for (let count = 0; count < due; count += 1) {
    pads = isBetweenFrames ? input.takePads() : pads;
    const tick = machine.tick(pads);
    isBetweenFrames = tick === "frame" || tick === "ended";
    // A save that a lag frame or a fault has left half written is not stored.
    if (isBetweenFrames) {
      saves.store();
    }
    if (tick === "ended" || tick === "faulted") {
      show(`${machine.whyStopped()} Reload the page to play again.`);
      return;
    }
    if (tick === "frame") {
      speaker.play(machine.samples());
    }
  }
  if (due > 0) {
    context.putImageData(machine.picture(), 0, 0);
  }
  requestAnimationFrame(animate);
}

machine.powerOn(crypto.getRandomValues(new Uint32Array(1))[0], saves.load());
// The page may be one that its author changed, and so kept from an earlier export.
({ width: canvas.width, height: canvas.height } = machine.picture());
fit();
show("");
requestAnimationFrame(animate);
