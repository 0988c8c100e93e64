import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { openReplay, seek } from "./driver.js";
import { REPOSITORY, SCRATCH, eventually, trial, vblankTest } from "./visitor.js";

const REPLAYS = join(REPOSITORY, "tests/replays");

function written(name, text) {
  writeFileSync(join(SCRATCH, name), text);
  return join(SCRATCH, name);
}

const picture = ({ game }) => game.$eval("canvas", (it) => it.toDataURL());

trial(
  "a downloaded replay passes `vblank test`, on the hashes that the page saw",
  async (visit) => {
    const visitor = await visit("maze/index.html");
    await visitor.plays(20);
    await visitor.presses("Enter", "start");
    await visitor.presses("ArrowLeft", "left");
    await visitor.plays(20);
    const path = await visitor.downloads("maze");
    assert.match(vblankTest(path, "maze")(), /1 replay passed\s+status 0$/);

    // With other input, both the command and the page say where it stops being that game.
    const text = readFileSync(path, "utf8");
    const first = Number(text.match(/^\d+$/m)) + 1;
    const changed = written("changed.replay", text.replace(/^(\d+) start$/m, "$1"));
    const check = vblankTest(changed, "maze");
    assert.match(check(), RegExp(`frame ${first}\\b[^]*first difference[^]*status 1$`));
    await openReplay(visitor.page, changed);
    await visitor.reads(RegExp(`From frame ${first}, this is not what the recorder saw`));
    assert.match(check("--bless"), /status 0$/);
    assert.match(check(), /status 0$/);
  },
);

trial("a fault offers a replay, which has `vblank test` show the fault", async (visit) => {
  const visitor = await visit("toy/index.html");
  await visitor.presses("x", "a");
  await visitor.page.keyboard.down("e");
  await visitor.page.keyboard.down("r");
  await visitor.reads(/The game has stopped/);
  await visitor.photograph("fault");
  const frame = await visitor.game.evaluate(() => machine.position());
  const path = await visitor.downloads("fault", "#notices .group button");
  assert.match(vblankTest(path, "toy")(), RegExp(`frame ${frame}\\b[^]*status 1$`));

  await openReplay(visitor.page, path);
  await seek(visitor.page, frame);
  await visitor.reads(/The game has stopped/);
  await visitor.game.click("#step-back");
  await visitor.reads(/^$/);
});

trial(
  "a fault keeps its offers after its replay, and has one in a game taken over",
  async (visit) => {
    const visitor = await visit("toy/index.html");
    const { page, game } = visitor;
    const offers = (...names) =>
      eventually(
        () => game.$$eval("#notices .group button", (all) => all.map((it) => it.textContent)),
        names,
      );
    async function fault() {
      await visitor.plays(3);
      await page.keyboard.down("e");
      await page.keyboard.down("r");
      await visitor.reads(/The game has stopped/);
      await page.keyboard.up("e");
      await page.keyboard.up("r");
    }
    await fault();
    const frame = await game.evaluate(() => machine.position());
    await visitor.reviews();
    await seek(page, frame);
    await visitor.reads(/The game has stopped/);
    await offers();
    await visitor.clicks("Back to my game");
    await offers("Download a replay", "Play again");

    await visitor.reviews();
    await seek(page, 1);
    await visitor.clicks("Take over");
    await visitor.presses("x", "a");
    await fault();
    await offers("Download a replay");
    const path = await visitor.downloads("taken-over-fault", "#notices .group button");
    assert.match(readFileSync(path, "utf8"), /^\d+ a$[^]*^1 l r$/m);
  },
);

trial("the menu cuts neither a replay nor the visitor's game at the slider", async (visit) => {
  const visitor = await visit("toy/index.html");
  const { page, game } = visitor;
  await visitor.presses("x", "a", 5);
  const text = "vblank-replay 1\ngame toy\n500 left\n500 b\n";
  await openReplay(page, written("whole.replay", text));
  await seek(page, 2);
  assert.equal(readFileSync(await visitor.downloads("watched"), "utf8"), text);
  await visitor.closesMenu();

  await visitor.reviews();
  const frames = await game.evaluate(() => machine.length());
  await seek(page, 2);
  await visitor.reviews();
  assert.equal(await game.evaluate(() => machine.length()), frames);
  await seek(page, 2);
  const path = await visitor.downloads("reviewed");
  assert.match(readFileSync(path, "utf8"), RegExp(`^\\d+ a$[^]*^picture ${frames} `, "m"));
  assert.match(vblankTest(path, "toy")(), /status 0$/);
});

trial(
  "a replay is watched, sought in and taken over, and the save is left alone",
  async (visit) => {
    const visitor = await visit("toy/index.html");
    const { page, game } = visitor;
    await visitor.presses("x", "a");
    const saved = () => game.evaluate(() => localStorage["vblank:toy"]);
    const save = await saved();
    await openReplay(page, written("toy.replay", "vblank-replay 1\ngame toy\n500 a\n500 left | b"));
    await seek(page, 100);
    await visitor.reads(/^a$/, "#pressed");
    await seek(page, 700);
    await visitor.reads(/^left \| b$/, "#pressed");
    await visitor.reads(/0:11 \/ 0:16, frame 700/, "#clock");
    const there = await picture(visitor);
    await seek(page, 300);
    assert.notEqual(await picture(visitor), there);
    await seek(page, 699);
    await page.keyboard.press(".");
    await eventually(async () => (await picture(visitor)) === there);

    await seek(page, 600);
    await visitor.clicks("Take over");
    await visitor.presses("x", "a");
    const path = await visitor.downloads("taken-over");
    assert.match(readFileSync(path, "utf8"), /^500 a\n100 left \| b\n(\d+\n)?\d+ a$/m);
    assert.match(vblankTest(path, "toy")(), /status 0$/);
    assert.equal(await saved(), save);

    await visitor.closesMenu();
    await visitor.clicks("Back to my game");
    await visitor.presses("x", "a");
    assert.notEqual(await saved(), save);
    assert.doesNotMatch(await visitor.replay(), /left/);
  },
);

trial("a file that is no replay of this game is named, and the game goes on", async (visit) => {
  const visitor = await visit("toy/index.html");
  for (const [text, message] of [
    ["vblank-replay 1\ngame maze\n1", /bad\.replay: this replay is for `maze`, not for `toy`/],
    ["vblank-replay 1\ngame toy\n1 <b>", /bad\.replay:3:3: .*<b>/],
    ["vblank-replay 9\ngame toy\n1", /bad\.replay: this is a version 9 replay/],
    [Buffer.from("\ufeffvblank-replay 2\ngame toy\n1 @1,1", "utf16le"), /reads no pointer/],
  ]) {
    await openReplay(visitor.page, written("bad.replay", text));
    await visitor.reads(message);
  }
  await visitor.presses("x", "a");
});

for (const id of readdirSync(REPLAYS)) {
  trial(`every frame of ${id}'s winning replay has the desktop's hashes`, async (visit) => {
    const visitor = await visit(`${id}/index.html`);
    await openReplay(visitor.page, join(REPLAYS, id, "win.replay"));
    await visitor.reads(/frame \d/, "#clock");
    const frames = await visitor.game.evaluate(() => machine.length());
    await seek(visitor.page, frames);
    await visitor.photograph(id);
    // A download would be the file as it was opened. Once taken over, it has the page's hashes.
    await visitor.game.evaluate(() => machine.takeOver());
    const path = written(`${id}.replay`, await visitor.replay());
    assert.match(readFileSync(path, "utf8"), RegExp(`^picture ${frames} `, "m"));
    assert.match(vblankTest(path, id)(), /status 0$/);
  });
}
