// Tries exported pages in headless Chromium. tests/system/shipping.rs exports them, and runs:
//   node browser.js FOLDER GAME...
// FOLDER/GAME is a page, and FOLDER/GAME.json is what the desktop made of a replay. Screenshots
// are left in FOLDER.

import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { gzipSync } from "node:zlib";

import { chromium } from "playwright-core";

/**
 * @typedef {import("playwright-core").Page} Page
 * @typedef {import("playwright-core").Frame} Frame
 * @typedef {{title: string, seed: number, save: number[], pads: number[][], hashes: string[]}} Run
 * @typedef {typeof import("../page/main.js")} Main
 */

const [folder, ...games] = process.argv.slice(2);
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const [LEFT, A, START] = [1 << 2, 1 << 4, 1 << 10];

const server = createServer((request, response) => {
  const { pathname, searchParams } = new URL(request.url ?? "", "http://localhost");
  const path = join(folder, pathname);
  if (searchParams.has("framing")) {
    response.setHeader("content-type", "text/html");
    response.end(`<iframe src="${pathname}" width="700" height="560"></iframe>`);
  } else if (existsSync(path)) {
    response.setHeader("content-type", TYPES[extname(path)] ?? "application/octet-stream");
    response.end(readFileSync(path));
  } else {
    response.writeHead(404).end();
  }
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
const origin = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;

const paths = (process.env.PATH ?? "").split(delimiter).map((path) => join(path, "chromium"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? paths.find(existsSync),
});

/**
 * Opens a page, has it tried, and checks that it had no error and fetched nothing from elsewhere.
 * @param {string} path
 * @param {import("playwright-core").BrowserContextOptions} options
 * @param {(page: Page, frame: Frame) => Promise<void>} trial
 */
async function visit(path, options, trial) {
  const page = await browser.newPage(options);
  /** @type {string[]} */
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => request.url().startsWith(origin) || problems.push(request.url()));
  await page.goto(`${origin}/${path}`);
  const frame = page.frames().at(-1) ?? page.mainFrame();
  await frame.waitForSelector("#message", { state: "hidden" });
  await trial(page, frame);
  assert.deepEqual(problems, []);
  await page.close();
}

/**
 * Waits until the game is being given these buttons.
 * @param {Frame} frame
 * @param {number} bits
 */
async function holds(frame, bits) {
  /** @type {import("playwright-core").JSHandle<Main>} */
  const main = await frame.evaluateHandle('import("./main.js")');
  await frame.waitForFunction(({ main, bits }) => main.machine.pads()[0] === bits, { main, bits });
  return main;
}

/**
 * @param {Page} page
 * @param {Frame} frame
 */
async function tryKeys(page, frame) {
  await page.keyboard.down("Enter");
  await holds(frame, START);
  await page.keyboard.up("Enter");
  await page.keyboard.down("ArrowLeft");
  await page.keyboard.down("x");
  await holds(frame, LEFT | A);
  await frame.evaluate(() => dispatchEvent(new Event("blur")));
  await frame.waitForFunction((main) => main.speaker.isAwake, await holds(frame, 0));
}

/**
 * @param {Page} page
 * @param {Frame} frame
 */
async function tryTouch(page, frame) {
  const centres = ["[data-way=left]", "[data-button=a]"].map(async (selector, id) => {
    const box = await page.locator(selector).boundingBox();
    assert.ok(box, `${selector} is hidden`);
    return { id, x: box.x + box.width / 2, y: box.y + box.height / 2 };
  });
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchTouchEvent", {
    type: "touchStart",
    touchPoints: await Promise.all(centres),
  });
  await holds(frame, LEFT | A);
}

/**
 * @param {Frame} frame
 * @param {Run} run
 */
async function compareHashes(frame, run) {
  const main = await holds(frame, 0);
  const hashes = await frame.evaluate(
    ({ main: { machine }, json }) => {
      const { seed, save, pads } = /** @type {Run} */ (JSON.parse(json));
      machine.powerOn(seed, Uint8Array.from(save));
      const frames = pads.map((held) => {
        while (machine.tick(held) === "lag") {
          // The frame goes on in the next tick.
        }
        return machine.hashes().join(" ");
      });
      return frames.join("\n");
    },
    { main, json: JSON.stringify(run) },
  );
  hashes
    .split("\n")
    .forEach((line, index) => assert.equal(line, run.hashes[index], `frame ${index + 1}`));
}

/** @param {string} game */
async function tryGame(game) {
  /** @type {Run} */
  const run = JSON.parse(readFileSync(join(folder, `${game}.json`), "utf8"));
  const own = readdirSync(join(folder, game)).filter((name) => name !== "game.rom");
  const size = own.reduce(
    (sum, name) => sum + gzipSync(readFileSync(join(folder, game, name))).length,
    0,
  );
  assert.ok(size < 300_000, `${size} bytes`);
  await visit(`${game}/index.html`, {}, async (page, frame) => {
    assert.deepEqual([await page.title(), await page.textContent("h1")], [run.title, run.title]);
    await tryKeys(page, frame);
    await page.screenshot({ path: join(folder, `${game}-desktop.png`) });
    await compareHashes(frame, run);
  });
  console.log(`${game}: ${run.hashes.length} frames agree; the page is ${size} bytes compressed`);
}

/** @param {string} game The test cartridge, which saves how many frames have had A held. */
async function tryPage(game) {
  await visit(`${game}/index.html?framing`, {}, async (page, frame) => {
    const key = `vblank:${game}`;
    await frame.evaluate((key) => localStorage.setItem(key, "damaged"), key);
    await frame.goto(frame.url());
    await frame.waitForSelector("#message", { state: "hidden" });
    await frame.click("canvas");
    await tryKeys(page, frame);
    await frame.waitForFunction(
      (key) => localStorage.getItem(key)?.startsWith("vblank-save 1 "),
      key,
    );
    assert.ok((await frame.evaluate(() => Object.values(localStorage))).includes("damaged"));

    // As another tab would.
    await frame.evaluate((key) => localStorage.setItem(key, "another's"), key);
    await page.keyboard.down("x");
    const offer = frame.getByText("Use this tab’s save");
    await offer.waitFor();
    await page.screenshot({ path: join(folder, `${game}-two-tabs.png`) });
    const saved = () => frame.evaluate((key) => localStorage.getItem(key) ?? "", key);
    assert.equal(await saved(), "another's");
    await offer.click();
    assert.match(await saved(), /^vblank-save 1 /);
  });
  for (const [name, width, height] of /** @type {const} */ ([
    ["upright", 390, 760],
    ["sideways", 844, 390],
  ])) {
    const phone = {
      viewport: { width, height },
      deviceScaleFactor: 2,
      isMobile: true,
      hasTouch: true,
    };
    await visit(`${game}/index.html`, phone, async (page, frame) => {
      await tryTouch(page, frame);
      await page.screenshot({ path: join(folder, `${game}-${name}.png`) });
    });
  }
}

try {
  await tryPage(games[0]);
  for (const game of games) {
    await tryGame(game);
  }
} finally {
  await browser.close();
  server.close();
}
