// Puts the page together and runs the game.

import { Bindings } from "./bindings.js";
import { isMenuOpen } from "./dom.js";
import { Focus } from "./focus.js";
import { Input } from "./input.js";
import { offerMenu } from "./menu.js";
import * as notices from "./notices.js";
import { Pacer } from "./pacer.js";
import { Replays } from "./replays.js";
import { Saves } from "./saves.js";
import { Screen } from "./screen.js";
import { Speaker } from "./speaker.js";

/** @type {{machine: import("./machine.js").Machine, speaker: Speaker} | undefined} */
export let running;

/**
 * @param {import("./machine.js").Machine} machine With the game loaded.
 * @param {import("./boot.js").Contents} contents
 */
export function start(machine, contents) {
  const saves = new Saves(machine, notices);
  machine.powerOn(crypto.getRandomValues(new Uint32Array(1))[0], saves.load());
  for (const lastChance of ["pagehide", "visibilitychange"]) {
    addEventListener(lastChance, () => saves.flush());
  }
  const speaker = new Speaker(contents.sampleRate);
  for (const gesture of ["keydown", "pointerup"]) {
    addEventListener(gesture, () => speaker.wake());
  }
  const screen = new Screen(machine.picture());
  const openMenu = offerMenu(speaker, saves);
  const bindings = new Bindings(contents.buttons);
  const input = new Input(contents, screen.canvas, () =>
    notices.announce("gamepad", "This browser does not know where that gamepad’s buttons are.", {
      "Set it up"() {
        notices.withdraw("gamepad");
        openMenu();
        bindings.askForMissing();
      },
    }),
  );
  const focus = new Focus();
  const replays = new Replays(machine, contents, present);
  const pacer = new Pacer(contents.frameRate);
  let controls = input.take();
  let isBetweenFrames = true;
  let stop = "";
  let mode = replays.mode;

  /** Shows the picture and, if the game has stopped, why. */
  function present() {
    screen.draw(machine.picture());
    // A game and its replay stop with the same words, but not with the same offers.
    if (stop === machine.whyStopped() && mode === replays.mode) {
      return;
    }
    [stop, mode] = [machine.whyStopped(), replays.mode];
    notices.withdraw("stop");
    if (stop) {
      notices.announce("stop", stop, {
        ...(mode !== "watching" && { "Download a replay": () => replays.download() }),
        ...(mode === "own" && { "Play again": () => location.reload() }),
      });
    }
  }

  function tick() {
    // A lag frame takes no input, so a tap made during one waits for the next frame.
    controls = isBetweenFrames ? input.take() : controls;
    const outcome = machine.tick(controls);
    isBetweenFrames = outcome !== "lag";
    // A save that a lag frame or a fault has left half written is not stored.
    if (replays.mode === "own" && (outcome === "frame" || outcome === "ended")) {
      saves.store();
    }
    if (outcome === "frame") {
      speaker.play(machine.samples());
    }
  }

  /** @param {number} now */
  function animate(now) {
    const due = pacer.takeDue(now);
    if (isMenuOpen() || replays.isStill || (focus.isLost && replays.mode !== "watching")) {
      // What is tapped meanwhile is not for the game.
      input.take();
    } else if (due > 0) {
      for (let count = 0; count < due; count += 1) {
        tick();
      }
      present();
    }
    replays.update();
    requestAnimationFrame(animate);
  }

  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) {
      const problem = `The console has failed, perhaps for lack of memory (${error.message}).`;
      notices.announce("stop", problem, { "Play again": () => location.reload() });
    }
  });
  running = { machine, speaker };
  requestAnimationFrame(animate);
}
