// The header's buttons, and the menu.

import { element, isMenuOpen, make, onClick } from "./dom.js";
import { mention } from "./notices.js";
import { choose, settings } from "./settings.js";

/** @param {import("./speaker.js").Speaker} speaker */
function offerMute(speaker) {
  const apply = () => {
    speaker.muted = settings.muted;
    element("mute").ariaPressed = String(settings.muted);
  };
  apply();
  onClick("mute", () => {
    choose({ muted: !settings.muted });
    apply();
  });
}

function offerFullscreen() {
  element("fullscreen").hidden = !document.fullscreenEnabled;
  onClick("fullscreen", () => {
    const change = document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
    change.catch(() => mention("fullscreen", "This browser would not change to fullscreen."));
  });
}

/** @param {import("./saves.js").Saves} saves */
function listKeptSaves(saves) {
  const rows = saves.kept().map(({ key, time }) => {
    const onclick = () => saves.useAtNextStart(key) && location.reload();
    return make("p", {}, make("button", { onclick }, `Use the save from ${time.toLocaleString()}`));
  });
  element("kept-saves").replaceChildren(...rows);
  element("kept").hidden = !rows.length;
}

/**
 * Returns a function that opens the menu.
 * @param {import("./speaker.js").Speaker} speaker
 * @param {import("./saves.js").Saves} saves
 */
export function offerMenu(speaker, saves) {
  const menu = /** @type {HTMLDialogElement} */ (element("menu"));
  const open = () => {
    listKeptSaves(saves);
    menu.showModal();
  };
  offerMute(speaker);
  offerFullscreen();
  onClick("open-menu", open);
  addEventListener("keydown", (event) => {
    if (event.code === "Escape" && !event.repeat && !isMenuOpen()) {
      event.preventDefault();
      open();
    }
  });

  // A button that kept the focus would take Enter and Space from the game.
  const blur = () => /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  menu.addEventListener("close", blur);
  addEventListener("click", ({ detail: clicks }) => clicks && !isMenuOpen() && blur());
  return open;
}
