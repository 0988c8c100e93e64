// Messages over the picture: at most one on each topic.

import { element, make } from "./dom.js";

const BRIEF_MS = 6000;

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/** @param {string} topic */
export function withdraw(topic) {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

/**
 * Shows a message until it is withdrawn or dismissed.
 * @param {string} topic
 * @param {string} text
 * @param {Record<string, () => void>} actions Its buttons.
 */
export function announce(topic, text, actions = {}) {
  withdraw(topic);
  const onclick = () => withdraw(topic);
  const buttons = Object.entries(actions).map(([name, onclick]) =>
    make("button", { onclick }, name),
  );
  const notice = make(
    "p",
    {},
    make("button", { className: "dismiss", ariaLabel: "Dismiss", onclick }, "×"),
    text,
    make("span", { className: "group" }, ...buttons),
  );
  shown.set(topic, notice);
  element("notices").append(notice);
}

/**
 * Shows a message for a few seconds.
 * @param {string} topic
 * @param {string} text
 */
export function mention(topic, text) {
  announce(topic, text);
  const notice = shown.get(topic);
  setTimeout(() => shown.get(topic) === notice && withdraw(topic), BRIEF_MS);
}
