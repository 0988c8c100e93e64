// What the browser tests share. tests/system/shipping.rs exports the pages, and runs suite.js with:
//   VBLANK_BROWSER  chromium or firefox
//   VBLANK_PAGES    a folder of pages: `toy`, `pointing` and the bundled games. Screenshots go there
//   VBLANK          the command
// `toy` saves how many frames have had A held, and faults on L and R. `pointing` reads the pointer.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { PATIENCE_MS, launch, serve, started } from "./driver.js";

export const { VBLANK_BROWSER: BROWSER, VBLANK_PAGES: PAGES, VBLANK } = process.env;
export const REPOSITORY = join(import.meta.dirname, "../../../..");
export const SCRATCH = join(PAGES, BROWSER);
const DOWNLOADS = join(SCRATCH, "downloads");

rmSync(SCRATCH, { recursive: true, force: true });
mkdirSync(DOWNLOADS, { recursive: true });
const browser = await launch(BROWSER, DOWNLOADS);
after(() => browser.close());

/** Asks until the answer is the expected one, or matches it. */
export async function eventually(ask, expected = true) {
  const check = expected instanceof RegExp ? assert.match : assert.deepEqual;
  for (const deadline = Date.now() + PATIENCE_MS / 4; ; await setTimeout(20)) {
    try {
      return check(await ask(), expected);
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
    }
  }
}

/** A tab, and in `game` the frame that has the game. */
class Visitor {
  constructor(page) {
    this.page = page;
    this.game = page.mainFrame();
  }

  async started() {
    this.game = this.page.frames().at(-1);
    await started(this.game);
    // The picture moves in the first refresh, to make room for the list of keys.
    await this.game.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
    });
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  /** Waits until the game is being given this input, in a replay's words. */
  holds(controls) {
    return eventually(() => this.game.evaluate(() => machine.controls()), controls);
  }

  /** Lets some frames run. */
  async plays(frames) {
    const position = () => this.game.evaluate(() => machine.position());
    const target = (await position()) + frames;
    await eventually(async () => (await position()) >= target);
  }

  /** Holds a key for at least so many frames. */
  async presses(key, controls, frames = 1) {
    await this.page.keyboard.down(key);
    await this.holds(controls);
    await this.plays(frames - 1);
    await this.page.keyboard.up(key);
    await this.holds("");
  }

  reads(pattern, selector = "#notices") {
    return eventually(() => this.game.$eval(selector, (it) => it.innerText), pattern);
  }

  async clicks(text) {
    await (
      await this.game.waitForSelector(`::-p-xpath(//button[starts-with(., "${text}")])`)
    ).click();
  }

  /** The page hears of this a moment later. Until then, Enter would open the menu again. */
  async closesMenu() {
    await this.clicks("Close");
    await eventually(() => this.game.evaluate(() => document.activeElement === document.body));
  }

  async reviews() {
    await this.clicks("Menu");
    await this.clicks("Watch the game so far");
    await eventually(() => this.game.evaluate(() => document.activeElement === document.body));
  }

  /** Where an element is, in its frame. */
  box(selector) {
    return this.game.$eval(selector, (it) => {
      const { left, top, right, bottom, width, height } = it.getBoundingClientRect();
      return { left, top, right, bottom, width, height, x: left + width / 2, y: top + height / 2 };
    });
  }

  /** The text of a replay of the game so far. */
  replay() {
    return this.game.evaluate(() => new TextDecoder().decode(machine.replay()));
  }

  /** Clicks a button that downloads a replay, and returns where that is. */
  async downloads(name, selector = "#download") {
    if (selector === "#download") {
      await this.game.click("#open-menu");
    }
    await this.game.click(selector);
    const files = () => readdirSync(DOWNLOADS).map((it) => join(DOWNLOADS, it));
    const isWhole = (file) => file.endsWith(".replay") && statSync(file).size > 0;
    await eventually(() => files().map(isWhole), [true]);
    const path = join(SCRATCH, `${name}.replay`);
    renameSync(files()[0], path);
    return path;
  }

  async photograph(name) {
    await this.page.screenshot({ path: join(SCRATCH, `${name}.png`) });
  }
}

/**
 * A test. It is given `visit`, which opens a tab, and fails if a page throws or asks another host.
 * `visit` takes `instead` as `serve` does, a `phone`'s size, and `starts: false` if the game will not.
 */
export function trial(name, body) {
  test(name, async () => {
    const [pages, problems] = [[], []];
    async function visit(path, { origin, instead, phone, before, starts = true } = {}) {
      origin ??= await serve(PAGES, instead);
      const page = await browser.newPage();
      pages.push(page);
      page.setDefaultTimeout(PATIENCE_MS);
      page.on("pageerror", (error) => starts && problems.push(error.message));
      page.on("request", (it) => /^https?:(?!\/\/127)/.test(it.url()) && problems.push(it.url()));
      const mobile = BROWSER === "chromium" && { isMobile: true, hasTouch: true };
      const [width, height] = phone ?? [900, 600];
      await page.setViewport({ width, height, ...(phone && { deviceScaleFactor: 2, ...mobile }) });
      await before?.(page);
      await page.goto(`${origin}/${path}`);
      const visitor = Object.assign(new Visitor(page), { origin });
      return starts ? visitor.started() : visitor;
    }
    try {
      await body(visit);
      assert.deepEqual(problems, []);
    } finally {
      for (const page of pages.filter((it) => !it.isClosed())) {
        await page.close();
      }
    }
  });
}

/** Runs `vblank test` on a replay, with the ROM of a page. */
export function vblankTest(replay, game) {
  const flags = ["--game", join(PAGES, game, "game.rom"), "--reports", join(SCRATCH, "reports")];
  return (...more) => {
    const ran = spawnSync(VBLANK, ["test", replay, ...flags, ...more], { encoding: "utf8" });
    return `${ran.stdout}${ran.stderr}status ${ran.status}`;
  };
}
