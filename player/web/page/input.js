// The keyboard, gamepads and the touch controls, as the console's four pads.

/**
 * By place on the keyboard, whatever its layout. They are the desktop player's defaults.
 * @type {Record<string, string | undefined>}
 */
const KEYS = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  KeyX: "a",
  Space: "a",
  KeyC: "b",
  KeyS: "x",
  KeyD: "y",
  KeyE: "l",
  KeyR: "r",
  Enter: "start",
  ShiftRight: "select",
};

/** Each button's index on a standard gamepad. */
const GAMEPAD = {
  a: 0,
  b: 1,
  x: 2,
  y: 3,
  l: 4,
  r: 5,
  select: 8,
  start: 9,
  up: 12,
  down: 13,
  left: 14,
  right: 15,
};

const STICK_THRESHOLD = 0.5;

/** Of the touch pad's half-width, how much in the middle is no direction. */
const DEAD_ZONE = 0.2;

/** A touch counts for a direction within 67.5° of it, which gives eight equal sectors. */
const SECTOR = Math.cos((3 * Math.PI) / 8);

/**
 * @param {number} x
 * @param {number} y
 * @param {number} threshold
 */
function directions(x, y, threshold) {
  const leans = Object.entries({ left: -x, right: x, up: -y, down: y });
  return leans.filter(([, lean]) => lean > threshold).map(([name]) => name);
}

/** @param {PointerEvent} event */
function touched({ clientX, clientY }) {
  const control = document.elementFromPoint(clientX, clientY)?.closest("#dpad, [data-button]");
  if (!(control instanceof HTMLElement)) {
    return [];
  }
  if (control.dataset.button) {
    return [control.dataset.button];
  }
  const { left, top, width, height } = control.getBoundingClientRect();
  const [x, y] = [(2 * (clientX - left)) / width - 1, (2 * (clientY - top)) / height - 1];
  return directions(x, y, Math.max(DEAD_ZONE, Math.hypot(x, y) * SECTOR));
}

function gamepads() {
  try {
    return navigator.getGamepads().filter((gamepad) => gamepad !== null);
  } catch {
    // A frame may be denied gamepads.
    return [];
  }
}

export class Input {
  #buttons;
  /** @type {Map<string | number, string[]>} What each key or finger holds. */
  #held = new Map();
  /** @type {Set<string>} What was pressed since the last frame, so that a short tap counts. */
  #tapped = new Set();

  /** @param {string[]} buttons The buttons' names, lowest bit first. */
  constructor(buttons) {
    this.#buttons = buttons;
    addEventListener("keydown", (event) => {
      const button = KEYS[event.code];
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
      const isForButton =
        event.target instanceof HTMLButtonElement && /Enter|Space/.test(event.code);
      if (button && !isShortcut && !isForButton) {
        event.preventDefault();
        this.#hold(event.code, [button]);
      }
    });
    addEventListener("keyup", (event) => this.#release(event.code));
    addEventListener("blur", () =>
      [...this.#held.keys()].forEach((source) => this.#release(source)),
    );
    addEventListener("pointerdown", (event) => this.#hold(event.pointerId, touched(event)));
    addEventListener("pointermove", (event) => {
      if (this.#held.has(event.pointerId)) {
        this.#hold(event.pointerId, touched(event));
      }
    });
    addEventListener("pointerup", (event) => this.#release(event.pointerId));
    addEventListener("pointercancel", (event) => this.#release(event.pointerId));
  }

  /** The four pads' buttons for a frame. */
  takePads() {
    const pads = [[...this.#tapped, ...[...this.#held.values()].flat()], [], [], []];
    this.#tapped.clear();
    gamepads()
      .slice(0, pads.length)
      .forEach(({ buttons, axes }, index) => {
        const pressed = Object.entries(GAMEPAD).filter(([, number]) => buttons[number]?.pressed);
        pads[index].push(
          ...pressed.map(([name]) => name),
          ...directions(axes[0], axes[1], STICK_THRESHOLD),
        );
      });
    return pads.map((names) =>
      names.reduce((bits, name) => bits | (1 << this.#buttons.indexOf(name)), 0),
    );
  }

  /**
   * @param {string | number} source
   * @param {string[]} buttons
   */
  #hold(source, buttons) {
    this.#held.set(source, buttons);
    buttons.forEach((button) => this.#tapped.add(button));
    this.#light();
  }

  /** @param {string | number} source */
  #release(source) {
    this.#held.delete(source);
    this.#light();
  }

  #light() {
    const held = [...this.#held.values()].flat();
    for (const control of document.querySelectorAll("[data-button], [data-way]")) {
      const name = control.getAttribute("data-button") ?? control.getAttribute("data-way") ?? "";
      control.classList.toggle("held", held.includes(name));
    }
  }
}
