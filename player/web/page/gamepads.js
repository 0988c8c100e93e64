// Gamepads. Each keeps its place among the console's pads for as long as it is plugged in.

import { choose, settings } from "./settings.js";

/** @typedef {import("./settings.js").Source} Source */

const PLACES = 4;
const THRESHOLD = 0.5;

/** @type {Record<string, Source[]>} The browsers' standard layout. */
const STANDARD = {
  up: [{ button: 12 }, { axis: 1, from: 0, to: -1 }],
  down: [{ button: 13 }, { axis: 1, from: 0, to: 1 }],
  left: [{ button: 14 }, { axis: 0, from: 0, to: -1 }],
  right: [{ button: 15 }, { axis: 0, from: 0, to: 1 }],
  a: [{ button: 0 }],
  b: [{ button: 1 }],
  x: [{ button: 2 }],
  y: [{ button: 3 }],
  l: [{ button: 4 }],
  r: [{ button: 5 }],
  select: [{ button: 8 }],
  start: [{ button: 9 }],
};

export function connected() {
  try {
    return navigator.getGamepads().flatMap((gamepad) => (gamepad?.connected ? [gamepad] : []));
  } catch {
    // A frame may be denied gamepads.
    return [];
  }
}

/**
 * Where its buttons are. Of a gamepad that is not standard, that is unknown until it is set up.
 * @param {Gamepad} gamepad
 * @returns {Record<string, Source[] | undefined>}
 */
export function layoutOf({ id, mapping }) {
  return settings.gamepads[id] ?? (mapping === "standard" ? STANDARD : {});
}

/**
 * A hat is an axis that rests out of range, and has eight values in it, once round.
 * @param {number} value
 */
const isHatAtRest = (value) => Math.abs(value) > 1.1;

/**
 * @param {Gamepad} gamepad
 * @param {Source} source
 */
export function isPressed({ buttons, axes }, source) {
  if ("button" in source) {
    return buttons[source.button]?.pressed ?? false;
  }
  const [value, { from, to }] = [axes[source.axis], source];
  if (isHatAtRest(from)) {
    const eighths = Math.abs(Math.round((value - to) * 3.5));
    return !isHatAtRest(value) && (eighths <= 1 || eighths === 7);
  }
  return (value - from) * Math.sign(to - from) > THRESHOLD;
}

/**
 * Notes how a gamepad is now, and returns a function that finds what has been pressed since.
 * @param {Gamepad} before
 * @returns {(now: Gamepad) => Source | undefined}
 */
export function watchForPress(before) {
  const [wasDown, rests] = [before.buttons.map((it) => it.pressed), [...before.axes]];
  return ({ buttons, axes }) => {
    const button = buttons.findIndex(({ pressed }, index) => pressed && !wasDown[index]);
    const axis = rests.findIndex((rest, index) =>
      isHatAtRest(rest) ? !isHatAtRest(axes[index]) : Math.abs(axes[index] - rest) > THRESHOLD,
    );
    if (button >= 0) {
      return { button };
    }
    const from = isHatAtRest(rests[axis]) ? rests[axis] : Math.round(rests[axis]);
    return axis >= 0 ? { axis, from, to: axes[axis] } : undefined;
  };
}

/**
 * Gives a source to one button, and takes it from any other. Says whether that was stored.
 * @param {Gamepad} gamepad On which it is pressed now.
 * @param {string} button
 * @param {Source} source
 */
export function bindSource(gamepad, button, source) {
  const others = Object.entries(layoutOf(gamepad)).map(([name, sources = []]) => [
    name,
    sources.filter((it) => sourceName(it) !== sourceName(source)),
  ]);
  const layout = { ...Object.fromEntries(others), [button]: [source] };
  return choose({ gamepads: { ...settings.gamepads, [gamepad.id]: layout } });
}

/** @param {Source} source */
export function sourceName(source) {
  if ("button" in source) {
    return `Button ${source.button}`;
  }
  const { axis, from, to } = source;
  return isHatAtRest(from)
    ? `Hat ${axis}, ${45 * Math.round((to + 1) * 3.5)}°`
    : `Axis ${axis} ${to > from ? "+" : "−"}`;
}

export class Gamepads {
  /** @type {(number | null)[]} The browser's index for the gamepad in each place. */
  #places = Array(PLACES).fill(null);
  /** @type {Set<string>} */
  #reported = new Set();
  #onUnknown;

  /** @param {() => void} onUnknown Told once when a gamepad of unknown layout is pressed. */
  constructor(onUnknown) {
    this.#onUnknown = onUnknown;
  }

  /** The buttons held in each place. */
  read() {
    /** @type {Map<number | null, Gamepad>} */
    const usable = new Map();
    for (const gamepad of connected()) {
      if (Object.keys(layoutOf(gamepad)).length) {
        usable.set(gamepad.index, gamepad);
      } else if (gamepad.buttons.some((it) => it.pressed) && !this.#reported.has(gamepad.id)) {
        this.#reported.add(gamepad.id);
        this.#onUnknown();
      }
    }
    const waiting = [...usable.keys()].filter((index) => !this.#places.includes(index));
    this.#places = this.#places.map((it) => (usable.has(it) ? it : (waiting.shift() ?? null)));
    return this.#places.map((index) => {
      const gamepad = usable.get(index);
      return Object.entries(gamepad ? layoutOf(gamepad) : {})
        .filter(([, sources]) => sources?.some((source) => gamepad && isPressed(gamepad, source)))
        .map(([button]) => button);
    });
  }
}
