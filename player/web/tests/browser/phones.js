import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { BROWSER, REPOSITORY, eventually, trial } from "./visitor.js";

/** A page that embeds the toy as the manual says. */
const manual = readFileSync(join(REPOSITORY, "docs/shipping.md"), "utf8");
const iframe = manual.match(/<iframe[^]*?<\/iframe>/)[0].replace("DIR", "toy");
const instead = {
  "blog.html": `<!doctype html><meta name="viewport" content="width=device-width"><p>Blog</p>${iframe}`,
};

/** Each with its notch: top, right, bottom and left. */
const PHONES = [
  [320, 568, [0, 0, 0, 0]],
  [568, 320, [0, 0, 0, 0]],
  [390, 760, [47, 0, 34, 0]],
  [812, 340, [0, 47, 21, 47]],
];

/** Firefox cannot pretend to be a phone, so there the pad comes with the first touch. */
async function showPad(visitor) {
  if (BROWSER === "firefox") {
    await (await visitor.game.$("#stage")).tap();
  }
  await eventually(async () => (await visitor.box("#dpad")).width > 0);
}

async function addNotch({ page, game }, [top, right, bottom, left]) {
  if (BROWSER === "chromium") {
    const session = await page.createCDPSession();
    await session.send("Emulation.setSafeAreaInsetsOverride", {
      insets: { top, right, bottom, left },
    });
  } else {
    const notch = [top, right, bottom, left].map((it) => `${it}px`).join(" ");
    await game.$eval("body", (body, notch) => body.style.setProperty("--notch", notch), notch);
  }
}

/** The picture is wide, and it and each control are whole, apart, and clear of the notch. */
async function fits(visitor, [top, right, bottom, left], leastPicture) {
  const [width, height] = await visitor.game.evaluate(() => [innerWidth, innerHeight]);
  const buttons = "a b x y l r start select".split(" ").map((it) => `[data-button=${it}]`);
  const parts = ["canvas", "#dpad", "#open-menu", "#mute", ...buttons];
  const faults = async () => {
    const boxes = await Promise.all(parts.map((it) => visitor.box(it)));
    const overlap = (a, b) =>
      Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top);
    return boxes.flatMap((box, index) =>
      Object.entries({
        small: index ? Math.min(box.width, box.height) < 30 : box.width < leastPicture,
        cut: box.left < left || box.top < top || box.right > width - right + 0.5,
        low: box.bottom > height - bottom + 0.5,
        // The round buttons' boxes meet at their corners.
        covered: boxes.slice(0, index).some((other) => overlap(box, other) > 4.5),
      }).flatMap(([fault, isSo]) => (isSo ? [`${parts[index]} is ${fault}`] : [])),
    );
  };
  await eventually(faults, []);
}

for (const [width, height, notch] of PHONES) {
  trial(`a ${width}×${height} phone has a large picture and the whole pad`, async (visit) => {
    const visitor = await visit("heartfall/index.html", { phone: [width, height] });
    await showPad(visitor);
    await addNotch(visitor, notch);
    await fits(visitor, notch, width > 400 ? width * 0.45 : width * 0.9);
    await visitor.plays(30);
    await visitor.photograph(`phone-${width}x${height}`);

    await visitor.clicks("Menu");
    await visitor.photograph(`phone-${width}x${height}-menu`);
    await visitor.clicks("Watch the game so far");
    await visitor.reads(/frame \d+/, "#clock");
    await visitor.photograph(`phone-${width}x${height}-replay`);
    for (const selector of ["#take-over", "#leave-replay", "#open-menu", "#seek"]) {
      const { left, right, bottom } = await visitor.box(selector);
      assert.ok(0 <= left && left < right && right <= width && bottom <= height, selector);
    }
  });
}

for (const [width, height, notch] of PHONES.slice(0, 2)) {
  trial(`the manual's iframe fits a ${width}×${height} phone`, async (visit) => {
    const visitor = await visit("blog.html", { instead, phone: [width, height] });
    await showPad(visitor);
    const frame = await visitor.page.$eval("iframe", (it) => it.getBoundingClientRect().toJSON());
    assert.ok(frame.right <= width && frame.height <= height, JSON.stringify(frame));
    await fits(visitor, notch, 280);
    await visitor.photograph(`embedded-${width}x${height}`);
  });

  trial(`a thumb that drifts keeps its button on a ${width}×${height} phone`, async (visit) => {
    const visitor = await visit("toy/index.html", { phone: [width, height] });
    await showPad(visitor);
    const selectors = ["[data-way=left]", "#dpad", "[data-button=a]", "[data-button=b]", "canvas"];
    const [way, pad, a, b, picture] = await Promise.all(selectors.map((it) => visitor.box(it)));
    const { touchscreen } = visitor.page;
    const left = await touchscreen.touchStart(way.x, way.y);
    const right = await touchscreen.touchStart(a.x, a.y);
    await visitor.holds("left a");
    for (const [thumb, x, y] of [
      [right, b.x, b.y],
      [right, picture.x, picture.y],
      [left, 1, way.y],
      // 33° off: afresh, that would be a diagonal.
      [left, pad.x - 50, pad.y - 32],
    ]) {
      await thumb.move(x, y);
      await visitor.plays(3);
      assert.equal(await visitor.game.evaluate(() => machine.controls()), "left a");
    }
    await left.move(pad.x - 40, pad.y - 40);
    await visitor.holds("up left a");
    await left.move(pad.x + 40, pad.y);
    await right.end();
    await visitor.holds("right");
    await left.end();
    await visitor.holds("");
  });
}

trial("after a click outside an embedded game, it waits and asks for a click", async (visit) => {
  const visitor = await visit("blog.html", { instead });
  const { page, game } = visitor;
  const isAsking = () => game.$eval("#prompt", (it) => it.checkVisibility());
  const position = () =>
    game.evaluate(async () => (await new Promise(requestAnimationFrame), machine.position()));
  await eventually(isAsking);
  await game.click("#prompt");
  await page.keyboard.down("ArrowLeft");
  await visitor.holds("left");
  assert.equal(await isAsking(), false);

  await page.click("p");
  await eventually(isAsking);
  await visitor.reads(/Click here to go on/, "#prompt");
  await visitor.photograph("prompt");
  assert.equal(await position(), (await position(), await position(), await position()));
  await game.click("#prompt");
  await visitor.presses("Enter", "start");
});
