import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { Saves } from "../page/saves.js";

/** @type {Map<string, string>} */
const stored = new Map();
Object.defineProperty(globalThis, "localStorage", {
  value: {
    getItem: (/** @type {string} */ key) => stored.get(key) ?? null,
    setItem: stored.set.bind(stored),
    removeItem: stored.delete.bind(stored),
  },
});
beforeEach(() => stored.clear());

/** A tab of a game whose id is `game`, and whose save is one byte. */
function open({ owner = "Ann's", mustKeep = false } = {}) {
  let byte = 0;
  const machine = {
    filingName: (/** @type {string} */ other) => (other && other !== owner ? "game~1" : "game"),
    owner: () => owner,
    changedSave: () => Uint8Array.of(byte),
    mustKeep: () => mustKeep,
  };
  const saves = new Saves(
    /** @type {any} */ (machine),
    () => {},
    (takeOver) => (tab.takeOver = takeOver),
  );
  const tab = {
    loaded: [...saves.load()],
    takeOver: () => {},
    save(/** @type {number} */ value) {
      byte = value;
      saves.store();
    },
  };
  return tab;
}

const kept = () =>
  [...stored]
    .filter(([key]) => key.includes(":kept:"))
    .map(([, text]) => atob(text.split(" ")[2]).charCodeAt(0));

test("the first release's save opens, and a changing header leaves one copy of it", () => {
  stored.set("vblank:game", "vblank-save 1 AQ==");
  const tab = open({ mustKeep: true });
  [2, 3, 4].forEach(tab.save);
  assert.deepEqual([tab.loaded, kept(), open().loaded], [[1], [1], [4]]);
});

test("a tab replaces another's save only when the player says so", () => {
  const [first, second] = [open(), open()];
  first.save(90);
  [5, 6].forEach(second.save);
  first.save(91);
  assert.deepEqual([open().loaded, kept()], [[91], [6]]);
  second.takeOver();
  second.save(7);
  assert.deepEqual([open().loaded, kept()], [[7], [91]]);
});

test("two games with one id have a save each", () => {
  open().save(1);
  const other = open({ owner: "Bo's" });
  other.save(2);
  assert.deepEqual([other.loaded, open().loaded, open({ owner: "Bo's" }).loaded], [[], [1], [2]]);
});
