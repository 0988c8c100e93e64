import assert from "node:assert/strict";
import { test } from "node:test";

import { Saves } from "../page/saves.js";

test("a game that keeps changing its save's header leaves one copy", () => {
  const stored = new Map([["vblank:game", "vblank-save 1 AQ=="]]);
  const storage = {
    getItem: (/** @type {string} */ key) => stored.get(key) ?? null,
    setItem: stored.set.bind(stored),
  };
  Object.defineProperty(globalThis, "localStorage", { value: storage });
  let copies = 0;
  const saves = new Saves("game", () => copies++);
  for (let version = 2; version < 8; version++) {
    const machine = { changedSave: () => Uint8Array.of(version), mustKeep: () => true };
    saves.store(/** @type {any} */ (machine));
  }
  assert.equal(copies, 1);
  assert.deepEqual([...stored.values()], ["vblank-save 1 Bw==", "vblank-save 1 AQ=="]);
});
