// The keyboard. Keys go by their place, whatever the layout.

import { isBrowsersKey } from "./dom.js";
import { Holds } from "./holds.js";
import { mention } from "./notices.js";
import { choose, settings } from "./settings.js";

/**
 * The desktop player's defaults.
 * @type {Record<string, string[]>}
 */
const USUAL = {
  up: ["ArrowUp"],
  down: ["ArrowDown"],
  left: ["ArrowLeft"],
  right: ["ArrowRight"],
  a: ["KeyX", "Space"],
  b: ["KeyC"],
  x: ["KeyS"],
  y: ["KeyD"],
  l: ["KeyE"],
  r: ["KeyR"],
  start: ["Enter"],
  select: ["ShiftRight"],
};

/** @type {Record<string, string | undefined>} */
const ARROWS = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };

/** @type {Map<string, string>} What is on each key, where the browser tells. */
let layout = new Map();

/** Settles once keys have their names on this keyboard. */
export const layoutIsKnown = (async () => {
  /** @type {Navigator & {keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */
  const { keyboard } = navigator;
  layout = (await keyboard?.getLayoutMap().catch(() => null)) ?? layout;
})();

/** @param {KeyboardEvent} event Either Enter key is the same key. */
const codeOf = ({ code }) => (code === "NumpadEnter" ? "Enter" : code);

/** @param {string} button */
const codesOf = (button) => settings.keys[button] ?? USUAL[button];

/** @param {string} code */
const buttonOf = (code) => Object.keys(USUAL).find((button) => codesOf(button).includes(code));

/** @param {string} button */
export function keyNames(button) {
  return codesOf(button).map((code) => {
    const spelt = code.replace(/^(Key|Digit)/, "").replace(/(.+)(Left|Right)$/, "$2 $1");
    return ARROWS[code] ?? (layout.get(code) ?? settings.keyNames[code])?.toUpperCase() ?? spelt;
  });
}

/**
 * Whether a key can be a button. The others work the page and the browser.
 * @param {KeyboardEvent} event
 */
export const isBindable = ({ code }) => !/^(Escape|Tab|Control.*|Alt.*|Meta.*|)$/.test(code);

/**
 * Makes a key a button's, and says whether that was stored. A button that had only that key gets
 * this one's old keys.
 * @param {string} button
 * @param {KeyboardEvent} event
 */
export function bindKey(button, event) {
  const [code, key] = [codeOf(event), event.key];
  const keys = { ...settings.keys, [button]: [code] };
  const loser = buttonOf(code);
  if (loser && loser !== button) {
    const rest = codesOf(loser).filter((it) => it !== code);
    keys[loser] = rest.length ? rest : codesOf(button);
  }
  const name = /^\S$/u.test(key) && !code.startsWith("Numpad") ? { [code]: key } : {};
  return choose({ keys, keyNames: { ...settings.keyNames, ...name } });
}

/** Starts to listen, and returns what the keys hold. */
export function listenToKeys() {
  const holds = new Holds();
  addEventListener("keydown", (event) => {
    if (isBrowsersKey(event)) {
      return;
    }
    const [button, named] = [buttonOf(codeOf(event)), event.key.toLowerCase()];
    if (button) {
      event.preventDefault();
      holds.hold(event.code, [button]);
    } else if (Object.hasOwn(USUAL, named) && !event.repeat) {
      // The game said "A jumps", and the visitor took it at its word.
      const keys = keyNames(named).join(" or ");
      mention("keys", `For the game’s ${named.toUpperCase()} button, press the ${keys} key.`);
    }
  });
  addEventListener("keyup", ({ code, key }) => {
    holds.release(code);
    // macOS tells of no key that rises under Command, and Windows of only one of two Shifts.
    if (key === "Meta") {
      holds.releaseAll();
    } else if (key === "Shift") {
      ["ShiftLeft", "ShiftRight"].forEach((shift) => holds.release(shift));
    }
  });
  // After each of these, the page may not be told that a key has risen.
  for (const type of ["blur", "visibilitychange", "contextmenu", "dragstart"]) {
    addEventListener(type, (event) => event.defaultPrevented || holds.releaseAll());
  }
  // With Shift, Firefox opens its menu and sends no `contextmenu`.
  addEventListener("pointerdown", (it) => it.button === 2 && it.shiftKey && holds.releaseAll());
  return holds;
}
