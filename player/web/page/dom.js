// Finds and makes elements. Text is only ever set as text.

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) {
    throw new Error(`index.html is cut short, or has lost its element “${id}”.`);
  }
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  element(id).addEventListener("click", action);
}

/**
 * Sets text that is worked out in every frame, sparing the layout when it is the same.
 * @param {HTMLElement} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) {
    target.textContent = text;
  }
}

/** The menu has the keyboard and the gamepads while it is open. */
export const isMenuOpen = () => document.querySelector("dialog[open]") !== null;

/**
 * Whether a key is the browser's: a shortcut, or one that works the menu or a focused button.
 * @param {KeyboardEvent} event
 */
export function isBrowsersKey({ ctrlKey, metaKey, altKey, target, code }) {
  const worksButton = target instanceof HTMLButtonElement && /Enter|Space/.test(code);
  return ctrlKey || metaKey || altKey || worksButton || isMenuOpen();
}
