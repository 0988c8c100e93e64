import assert from "node:assert/strict";
import { test } from "node:test";

import { Pacer } from "../page/pacer.js";

/**
 * The frames run at each refresh in a minute, with a millisecond of jitter.
 * @param {number} displayRate
 */
function minute(displayRate) {
  const pacer = new Pacer(60);
  const length = Math.round(60 * displayRate);
  return Array.from({ length }, (_, n) => pacer.takeDue((n * 1000) / displayRate + Math.sin(n)));
}

test("a minute is 3,600 frames on any display", () => {
  for (const displayRate of [30, 50, 59.94, 60, 75, 144, 240]) {
    const frames = minute(displayRate).reduce((sum, due) => sum + due);
    assert.ok(Math.abs(frames - 3600) <= 2, `${frames} at ${displayRate} Hz`);
  }
});

test("a 60 Hz display gets one frame at each refresh", () => {
  assert.ok(minute(60).every((due) => due === 1));
});

test("a stall is not made up for", () => {
  const pacer = new Pacer(60);
  assert.deepEqual(
    [0, 3000, 3001].map((now) => pacer.takeDue(now)),
    [1, 1, 0],
  );
});
