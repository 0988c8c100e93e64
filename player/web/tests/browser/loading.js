import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { PAGES, eventually, trial } from "./visitor.js";

const file = (path) => readFileSync(join(PAGES, path));
const half = (path) => file(path).subarray(0, file(path).length >> 1);
const upTo = (path, text) => file(path).subarray(0, file(path).indexOf(text));
const flipped = (path) => file(path).map((byte, index) => (index === 100 ? ~byte : byte));
const brokenOff = (response) => {
  response.writeHead(200, { "content-length": 1000 }).write("\0asm", () => response.destroy());
};

for (const [name, answer, message] of [
  ["vblank.wasm", half("toy/vblank.wasm"), /vblank\.wasm is cut short: [\d,]+ of [\d,]+ bytes/],
  ["vblank.wasm", brokenOff, /vblank\.wasm (was cut short|could not be fetched): the connection/],
  ["vblank.wasm", "<!doctype html>Not found", /vblank\.wasm is missing/],
  ["game.rom", half("toy/game.rom"), /game\.rom is cut short/],
  ["game.rom", file("maze/game.rom"), /game\.rom is another game, “maze”/],
  ["game.rom", file("rebuilt.rom"), /game\.rom is another build of this game/],
  ["game.rom", flipped("toy/game.rom").fill(0, 4, 60), /game\.rom is damaged/],
  ["game.rom", 404, /game\.rom could not be fetched: the server answered 404/],
  ["saves.js", half("toy/saves.js"), /saves\.js is cut short/],
  ["main.js", "", /main\.js is cut short: 0 of/],
  ["main.js", upTo("toy/main.js", "export let"), /main\.js is cut short: [1-9]/],
  ["machine.js", upTo("toy/machine.js", "export class"), /machine\.js is cut short: [1-9]/],
  ["style.css", half("toy/style.css"), /style\.css is cut short/],
]) {
  trial(`a bad file is named: ${message.source}`, async (visit) => {
    const instead = { [`toy/${name}`]: answer };
    const visitor = await visit("toy/index.html", { instead, starts: false });
    await visitor.reads(message);
    await visitor.photograph(`bad-${name}`);
  });
}

trial("only a page that was opened as a file says so", async (visit) => {
  const local = await visit("toy/index.html", { origin: `file://${PAGES}`, starts: false });
  await local.reads(/opened as a file/);
  const instead = { "toy/boot.js": 404 };
  const served = await visit("toy/index.html", { instead, starts: false });
  const message = await served.game.$eval("#notices", (it) => it.textContent);
  assert.match(message, /boot\.js did not arrive/);
  assert.doesNotMatch(message, /as a file/);
});

trial("the page from an archive has the game's title, an icon and a preview", async (visit) => {
  const { page, game } = await visit("unzipped/index.html");
  const title = '<b>Toy</b> & {id} "</title>';
  const meta = (name) => game.$eval(`[property="og:${name}"]`, (it) => it.content);
  const heading = await game.$eval("h1", (it) => it.textContent);
  assert.deepEqual([await page.title(), heading, await meta("title")], [title, title, title]);
  assert.equal(await meta("image"), "https://example.com/toy/preview.png");
  const sizes = () =>
    game.evaluate(() => {
      const load = async (src) => {
        const image = Object.assign(new Image(), { src });
        return image.decode().then(() => [image.width, image.height]);
      };
      return Promise.all([document.querySelector("[rel=icon]").href, "preview.png"].map(load));
    });
  await eventually(sizes, [
    [320, 320],
    [1280, 672],
  ]);
});

test("the page's code is under 250 KB compressed", (context) => {
  const code = readdirSync(join(PAGES, "toy")).filter((name) => !/\.(rom|png)$/.test(name));
  const size = code.reduce((sum, name) => sum + gzipSync(file(`toy/${name}`)).length, 0);
  context.diagnostic(`${size} bytes`);
  assert.ok(size < 250_000, `${size} bytes`);
});
