import assert from "node:assert/strict";

import { eventually, trial } from "./visitor.js";

/** The toy's score in its save, and then in each that was set aside. */
const scores = ({ game }) =>
  game.evaluate(() =>
    Object.keys(localStorage)
      .filter((key) => /^vblank:toy($|:kept)/.test(key))
      .sort()
      .map((key) => atob(localStorage[key].split(" ")[2]))
      .map((save) => save.charCodeAt(0) + 256 * save.charCodeAt(1)),
  );

/** Scores at least so much, and returns how many frames of this tab's game have had A held. */
async function score(visitor, least = 1) {
  await visitor.page.bringToFront();
  await eventually(() => visitor.game.evaluate(() => document.hasFocus() && !document.hidden));
  await visitor.game.click("h1");
  await visitor.plays(3);
  await visitor.presses("x", "a", least);
  const lines = (await visitor.replay()).matchAll(/^(\d+) a$/gm);
  return [...lines].reduce((sum, [, frames]) => sum + Number(frames), 0);
}

trial("a save that the storage refuses once is written later", async (visit) => {
  const visitor = await visit("toy/index.html");
  await visitor.game.evaluate(() => {
    window.setItem = Storage.prototype.setItem;
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  const scored = await score(visitor);
  await visitor.reads(/not letting the game save/);
  assert.deepEqual(await scores(visitor), []);
  await visitor.game.evaluate(() => void (Storage.prototype.setItem = window.setItem));
  await eventually(() => scores(visitor), [scored]);
});

trial("a save from the first release's page opens, and goes on", async (visit) => {
  const visitor = await visit("toy/index.html");
  await visitor.game.evaluate(() => {
    localStorage.setItem("vblank:toy", `vblank-save 1 ${btoa("\xe8\x03".padEnd(8192, "\0"))}`);
  });
  await visitor.reload();
  const scored = await score(visitor);
  assert.deepEqual(await scores(visitor), [1000 + scored]);
});

trial("a damaged save is copied before it is replaced", async (visit) => {
  const visitor = await visit("toy/index.html");
  await visitor.game.evaluate(() => localStorage.setItem("vblank:toy", "damaged"));
  await visitor.reload();
  await score(visitor);
  const stored = await visitor.game.evaluate(() => ({ ...localStorage }));
  assert.ok(Object.values(stored).includes("damaged"));
  assert.match(stored["vblank:toy"], /^vblank-save 1 /);
});

trial("a score set in each of two tabs loses neither", async (visit) => {
  const first = await visit("toy/index.html");
  const second = await visit("toy/index.html", { origin: first.origin });
  // The second tab's first save is 1, and the same save in both would be no conflict.
  const one = await score(first, 2);
  await eventually(() => scores(second), [one]);
  const two = await score(second, one + 1);
  await second.reads(/Another tab has saved/);
  await second.photograph("two-tabs");
  assert.deepEqual(await scores(second), [one, two]);
  await second.clicks("Use this tab’s save");
  await eventually(() => scores(second), [two, one]);

  await first.page.close();
  await second.clicks("Menu");
  await Promise.all([second.page.waitForNavigation(), second.clicks("Use the save from")]);
  await second.started();
  assert.deepEqual(await scores(second), [one, two]);
});

trial("it is still muted after a reload", async (visit) => {
  const before = (page) =>
    page.evaluateOnNewDocument(() => {
      window.sounds = 0;
      AudioBufferSourceNode.prototype.start = () => (window.sounds += 1);
      // A machine with no sound device never starts the clock.
      Object.defineProperty(AudioContext.prototype, "state", { value: "running" });
    });
  const visitor = await visit("toy/index.html", { before });
  const sounds = () => visitor.game.evaluate(() => window.sounds);
  await visitor.presses("Enter", "start");
  await eventually(async () => (await sounds()) > 0);
  await visitor.game.click("#mute");
  await visitor.reload();
  await visitor.presses("Enter", "start");
  await visitor.plays(5);
  assert.equal(await sounds(), 0);
  await visitor.game.click("#mute[aria-pressed=true]");
  await eventually(async () => (await sounds()) > 0);
});

trial("damaged settings are passed over, and a newer page's are left alone", async (visit) => {
  const visitor = await visit("toy/index.html");
  for (const text of [
    'vblank-settings 1 {"keys":{"a":7},"gamepads":null}',
    "vblank-settings 2 x",
  ]) {
    await visitor.game.evaluate((text) => localStorage.setItem("vblank-settings", text), text);
    await visitor.reload();
    await visitor.presses("x", "a");
  }
  await visitor.game.click("#mute");
  const stored = await visitor.game.evaluate(() => localStorage.getItem("vblank-settings"));
  assert.equal(stored, "vblank-settings 2 x");
});
