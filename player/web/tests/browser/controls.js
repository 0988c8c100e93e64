import assert from "node:assert/strict";

import { BROWSER, eventually, trial, vblankTest } from "./visitor.js";

trial("keys are buttons, and the first starts the sound", async (visit) => {
  const visitor = await visit("toy/index.html");
  await visitor.page.keyboard.down("ArrowLeft");
  await visitor.page.keyboard.down("x");
  await visitor.holds("left a");
  // Firefox starts none on a machine with no sound device.
  if (BROWSER === "chromium") {
    await eventually(() => visitor.game.evaluate(() => speaker.isAwake));
  }
});

trial("a right-click releases a key", async (visit) => {
  const visitor = await visit("toy/index.html");
  await visitor.page.keyboard.down("ArrowLeft");
  await visitor.holds("left");
  await visitor.page.mouse.click(450, 300, { button: "right" });
  await visitor.holds("");
});

trial("the page makes plain which key is A", async (visit) => {
  const visitor = await visit("toy/index.html");
  await visitor.reads(/A is key X/, "#legend");
  // The hint is brief, and a busy machine may miss one.
  await eventually(async () => {
    await visitor.page.keyboard.press("a");
    return visitor.game.$eval("#notices", (it) => it.innerText);
  }, /For the game’s A button, press the X or Space key/);
  await visitor.photograph("key-a");
});

trial("a key can be rebound, and stays so", async (visit) => {
  const visitor = await visit("toy/index.html");
  await visitor.clicks("Menu");
  for (const [button, key] of Object.entries({ a: "a", start: "c", x: " " })) {
    await visitor.game.click(`#bind-${button}-key`);
    await visitor.page.keyboard.press(key);
  }
  await visitor.photograph("menu");
  await visitor.closesMenu();
  await visitor.presses("Enter", "b");
  await visitor.reload();
  await visitor.reads(/A is key A/, "#legend");
  await visitor.page.keyboard.down("x");
  await visitor.presses("a", "a");
  await visitor.presses("c", "start");
  await visitor.presses(" ", "x");
});

/** No test machine has gamepads, so the page is shown some, as the specification describes them. */
const withGamepads = (page) =>
  page.evaluateOnNewDocument(() => {
    window.gamepads = [];
    navigator.getGamepads = () => Array.from(window.gamepads, (it) => it ?? null);
  });
const plug = ({ game }, index, { mapping = "standard", down = [], axes = [0, 0] }) => {
  const buttons = Array.from({ length: 17 }, (_, number) => ({ pressed: down.includes(number) }));
  const gamepad = { index, id: mapping || "odd", connected: true, mapping, buttons, axes };
  return game.evaluate((it) => void (window.gamepads[it.index] = it), gamepad);
};

trial("gamepads keep their places when one is unplugged", async (visit) => {
  const visitor = await visit("toy/index.html", { before: withGamepads });
  await plug(visitor, 0, { down: [0] });
  await plug(visitor, 1, { down: [1], axes: [-1, 0] });
  await visitor.holds("a | left b");
  await visitor.game.evaluate(() => delete window.gamepads[0]);
  await visitor.holds("| left b");
  await plug(visitor, 2, { down: [9] });
  await visitor.holds("start | left b");
});

trial("a gamepad that is not standard presses nothing until it is set up", async (visit) => {
  const visitor = await visit("toy/index.html", { before: withGamepads });
  // A trigger that rests at one end, a stick, and a hat.
  const odd = ({ hat = 9 / 7, stick = 0, down = [] }) =>
    plug(visitor, 0, { mapping: "", down, axes: [-1, stick, hat] });
  await odd({ down: [0] });
  await visitor.reads(/does not know where that gamepad’s buttons are/);
  assert.doesNotMatch(await visitor.replay(), /^\d+ [a-z]/m);
  await odd({});
  await visitor.clicks("Set it up");
  for (const [name, press] of Object.entries({
    Up: { hat: -1 },
    Down: { stick: 1 },
    Left: { hat: 5 / 7 },
    Right: { hat: -3 / 7 },
    A: { down: [2] },
  })) {
    await visitor.reads(new RegExp(`is to be ${name}\\.`), "#binding-help");
    await odd(press);
    const cell = `vblank-settings.*"${name.toLowerCase()}"`;
    await eventually(
      () => visitor.game.evaluate(() => localStorage["vblank-settings"] ?? ""),
      RegExp(cell),
    );
    await odd({});
  }
  await visitor.photograph("gamepad");
  await visitor.reload();
  await odd({ hat: 1, down: [2] });
  await visitor.holds("up left a");
  await odd({ stick: 1, down: [0] });
  await visitor.holds("down");
});

/** The place on the page of the middle of one of the game's pixels. */
async function pixel(visitor, x, y) {
  const { left, top, width } = await visitor.box("canvas");
  return [left + ((x + 0.5) * width) / 320, top + ((y + 0.5) * width) / 320];
}

trial("the mouse points, clicks and scrolls, and its replay passes", async (visit) => {
  const visitor = await visit("pointing/index.html");
  const { mouse, keyboard } = visitor.page;
  await mouse.move(...(await pixel(visitor, 120, 80)));
  await visitor.holds("@120,80");
  await keyboard.down("x");
  await mouse.down({ button: "right" });
  await visitor.holds("a @120,80 right-click");
  await mouse.up({ button: "right" });
  await keyboard.up("x");
  await mouse.wheel({ deltaY: -200 });
  await eventually(() => visitor.replay(), /^1 @120,80 wheel -2$/m);

  await mouse.down();
  await mouse.move(5, (await pixel(visitor, 0, 223))[1]);
  await visitor.holds("@0,223 click");
  await mouse.up();
  await mouse.move(5, 5);
  await visitor.holds("");
  assert.match(vblankTest(await visitor.downloads("pointing"), "pointing")(), /status 0$/);
});

trial("a finger points, and taps within one frame are each seen", async (visit) => {
  const visitor = await visit("pointing/index.html", { phone: [640, 900] });
  await visitor.page.touchscreen.tap(100, 15);
  await eventually(async () => (await visitor.box("#dpad")).width > 0);
  await visitor.plays(3);
  const finger = await visitor.page.touchscreen.touchStart(...(await pixel(visitor, 30, 40)));
  await visitor.holds(/^@(29|30),(39|40) click$/);
  await finger.end();
  await visitor.holds("");

  // The page's frames are held back, so that no frame can come between the touches.
  await visitor.game.evaluate(
    () =>
      new Promise((resolve) => {
        const request = window.requestAnimationFrame;
        window.requestAnimationFrame = (frame) => {
          window.resume = () => (window.requestAnimationFrame = request)(frame);
          resolve();
        };
      }),
  );
  for (const x of [105, 205]) {
    await visitor.page.touchscreen.tap(...(await pixel(visitor, x, 55)));
  }
  await visitor.game.evaluate(() => void window.resume());
  const taps = /^1 @10.,5. click\n1 @10.,5.\n1 @20.,5. click\n1 @20.,5.\n\d+$/m;
  await eventually(() => visitor.replay(), taps);
});

trial("a game that reads no pointer records none", async (visit) => {
  const visitor = await visit("toy/index.html");
  await visitor.page.mouse.move(...(await pixel(visitor, 120, 80)));
  await visitor.page.mouse.down();
  await visitor.presses("x", "a");
  assert.doesNotMatch(await visitor.replay(), /@/);
});
