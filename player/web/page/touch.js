// The pad on a touch screen. A finger keeps the control that it landed on, wherever it drifts.

import { element } from "./dom.js";
import { Holds } from "./holds.js";

/** Clockwise from the right, 45° apart. */
const WAYS = ["right", "right down", "down", "down left", "left", "left up", "up", "up right"];
/** Degrees either side of a straight way that count for it. The diagonals have what is left. */
const STRAIGHT_DEGREES = 27;
/** How much further a finger must turn to leave the way that it holds. */
const GRIP_DEGREES = 10;
/** Of the pad's half-width: how far out a way begins, and how far in it ends. */
const [PRESS_REACH, RELEASE_REACH] = [0.22, 0.12];

/**
 * The index in `WAYS` for a finger, or null in the middle.
 * @param {number} x From the pad's centre, in half-widths.
 * @param {number} y
 * @param {number | null} held
 */
function steer(x, y, held) {
  if (Math.hypot(x, y) < (held === null ? PRESS_REACH : RELEASE_REACH)) {
    return null;
  }
  const degrees = (Math.atan2(y, x) * 180) / Math.PI;
  /** @param {number} way */
  const outside = (way) =>
    Math.abs(((degrees - 45 * way + 900) % 360) - 180) -
    (way % 2 ? 45 - STRAIGHT_DEGREES : STRAIGHT_DEGREES);
  if (held !== null && outside(held) <= GRIP_DEGREES) {
    return held;
  }
  return [...WAYS.keys()].reduce((best, way) => (outside(way) < outside(best) ? way : best));
}

/**
 * The control whose edge is nearest, so that a thumb cannot fall between two.
 * @param {HTMLElement} hand
 * @param {PointerEvent} event
 */
function nearest(hand, { clientX: x, clientY: y }) {
  /** @param {Element} control */
  const distance = (control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    const outside = Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0));
    // The round buttons' boxes overlap.
    return outside + Math.hypot(x - (left + right) / 2, y - (top + bottom) / 2) / 1000;
  };
  const controls = [...hand.querySelectorAll("#dpad, [data-button]")];
  return controls.reduce((best, it) => (distance(it) < distance(best) ? it : best));
}

/** Shows the pad on a touch screen, and on any other from a touch until a key is pressed. */
function showWhenWanted() {
  const coarse = matchMedia("(pointer: coarse)");
  /** @param {boolean} isTouched */
  const show = (isTouched) => document.body.classList.toggle("touch", isTouched || coarse.matches);
  show(false);
  coarse.addEventListener("change", () => show(false));
  addEventListener("keydown", () => show(false));
  addEventListener("pointerup", ({ pointerType }) => pointerType === "touch" && show(true));
}

/** Starts to listen, and returns what the fingers hold. */
export function listenToTouches() {
  const holds = new Holds();
  /** @type {Map<number, number | null>} The way of each finger on the direction pad. */
  const steering = new Map();
  const dpad = element("dpad");

  function light() {
    for (const control of document.querySelectorAll("[data-button], [data-way]")) {
      const name = control.getAttribute("data-button") ?? control.getAttribute("data-way") ?? "";
      control.classList.toggle("held", holds.held.includes(name));
    }
  }

  /** @param {PointerEvent} event */
  function move({ pointerId, clientX, clientY }) {
    const held = steering.get(pointerId);
    if (held !== undefined) {
      const { left, top, width, height } = dpad.getBoundingClientRect();
      const way = steer(
        (2 * (clientX - left)) / width - 1,
        (2 * (clientY - top)) / height - 1,
        held,
      );
      steering.set(pointerId, way);
      holds.hold(pointerId, way === null ? [] : WAYS[way].split(" "));
    }
    light();
  }

  /** @param {{pointerId: number}} event */
  function lift({ pointerId }) {
    steering.delete(pointerId);
    holds.release(pointerId);
    light();
  }

  for (const hand of ["left-hand", "right-hand"].map(element)) {
    hand.addEventListener("pointerdown", (event) => {
      hand.setPointerCapture(event.pointerId);
      const button = nearest(hand, event).getAttribute("data-button");
      if (button) {
        holds.hold(event.pointerId, [button]);
      } else {
        steering.set(event.pointerId, null);
      }
      move(event);
    });
    hand.addEventListener("pointermove", move);
    // A long press would open a menu or a magnifier, and cancel the touch.
    hand.addEventListener("contextmenu", (event) => event.preventDefault());
    hand.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  }
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);
  showWhenWanted();
  return holds;
}
