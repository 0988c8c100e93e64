import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";

import { Saves } from "../page/saves.js";

const stored = new Map();
/** Says which keys the storage refuses just now. */
let refuses;
const guarded = (action) => (key, value) => {
  assert.ok(!refuses(key, value));
  return action(key, value);
};
globalThis.localStorage = {
  getItem: guarded((key) => stored.get(key) ?? null),
  setItem: guarded((key, value) => stored.set(key, value)),
  removeItem: guarded((key) => stored.delete(key)),
};
mock.timers.enable({ apis: ["setTimeout"] });
beforeEach(() => {
  stored.clear();
  refuses = () => false;
});

/** A tab of a game whose id is `game`, and whose save is one byte. */
function open({ owner = "Ann's", mustKeep = false } = {}) {
  let byte = 0;
  const machine = {
    filingName: (other) => (other && other !== owner ? "game~1" : "game"),
    owner: () => owner,
    changedSave: () => Uint8Array.of(byte),
    mustKeep: () => mustKeep,
  };
  const tell = (_, text, actions = {}) =>
    Object.assign(tab, { told: text, takeOver: Object.values(actions)[0] ?? tab.takeOver });
  const saves = new Saves(machine, { announce: tell, mention: tell });
  const tab = {
    saves,
    loaded: [...saves.load()],
    save(value) {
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

test("a save that is chosen outlasts whatever the old game writes before the reload", () => {
  stored.set("vblank:game:kept:1", "vblank-save 1 Bw==");
  const tab = open();
  tab.save(1);
  refuses = () => true;
  tab.save(2);
  refuses = () => false;
  assert.ok(tab.saves.useAtNextStart("vblank:game:kept:1"));
  tab.save(3);
  mock.timers.tick(1000);
  tab.saves.flush();
  assert.deepEqual([open().loaded, kept()], [[7], [2]]);
});

test("the game goes on saving if the chosen save has gone", () => {
  const tab = open();
  assert.ok(!tab.saves.useAtNextStart("vblank:game:kept:1"));
  tab.save(1);
  assert.deepEqual(open().loaded, [1]);
});

test("two games with one id have a save each", () => {
  open().save(1);
  const other = open({ owner: "Bo's" });
  other.save(2);
  assert.deepEqual([other.loaded, open().loaded, open({ owner: "Bo's" }).loaded], [[], [1], [2]]);
});

test("a write that keeps failing half way leaves one copy, and then the latest save", () => {
  stored.set("vblank:game", "vblank-save 1 AQ==");
  const tab = open({ mustKeep: true });
  refuses = (key, value) => key === "vblank:game" && value;
  for (const value of [2, 3, 4]) {
    tab.save(value);
    mock.timers.tick(1000);
  }
  assert.deepEqual(open().loaded, [1]);
  refuses = () => false;
  mock.timers.tick(1000);
  assert.deepEqual([open().loaded, kept()], [[4], [1]]);
});

test("a save that could not be read at the start is not replaced, nor blamed on a tab", () => {
  open().save(90);
  refuses = () => true;
  const tab = open();
  refuses = () => false;
  tab.save(1);
  assert.deepEqual([tab.loaded, open().loaded, kept()], [[], [90], [1]]);
  assert.match(tab.told, /began without its save/);
});
