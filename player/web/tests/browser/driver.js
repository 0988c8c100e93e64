// A real browser, and a web host on this machine.

import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";

import puppeteer from "puppeteer-core";

/** Long enough for a machine that is busy with other work. */
export const PATIENCE_MS = 180_000;

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => folders.map((it) => join(it, name))).find(existsSync);
  if (!found) {
    throw new Error(`${names.join(" or ")} must be on the PATH`);
  }
  return found;
}

/** Starts `chromium` or `firefox`. */
export function launch(name, downloads) {
  const options = {
    chromium: () => ({
      executablePath: process.env.CHROMIUM ?? onPath("chromium"),
      args: ["--disable-component-update", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
      downloadBehavior: downloads && { policy: "allow", downloadPath: downloads },
    }),
    firefox: () => ({
      browser: "firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
      extraPrefsFirefox: {
        "browser.download.dir": downloads,
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": false,
      },
    }),
  };
  return puppeteer.launch({ timeout: PATIENCE_MS, ...options[name]() });
}

/**
 * Serves a folder at an origin of its own, and so with storage of its own. `instead` has what to
 * send for some paths: bytes, a status, or a function that answers.
 */
export async function serve(folder, instead = {}) {
  const server = createServer((request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.slice(1);
    const file = join(folder, path);
    const answer = instead[path] ?? (existsSync(file) ? readFileSync(file) : 404);
    if (answer instanceof Function) {
      answer(response);
    } else if (Number.isInteger(answer)) {
      response.writeHead(answer).end();
    } else {
      response.setHeader("content-type", TYPES[extname(path)] ?? "application/octet-stream");
      response.end(answer);
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  return `http://127.0.0.1:${server.address().port}`;
}

/** Waits for the game to start, and gives the tests `running` from main.js. */
export async function started(frame) {
  await frame.waitForFunction(() => document.querySelector("#legend kbd"), { polling: 20 });
  await frame.evaluate('import("./main.js").then((it) => void Object.assign(window, it.running))');
}

/** Opens a replay as a visitor would. */
export async function openReplay(page, path) {
  await (await page.$("#replay-file")).uploadFile(path);
}

/** Drags the replay's slider to a frame, and waits until the game is there. */
export async function seek(page, frame) {
  await page.waitForSelector("#seek", { visible: true });
  await page.click("#step-back");
  await page.$eval(
    "#seek",
    (slider, frame) => {
      slider.value = frame;
      slider.dispatchEvent(new Event("input"));
    },
    frame,
  );
  await page.waitForFunction(
    (frame) => machine.position() === frame && !/Seeking/.test(pressed.textContent),
    { polling: 50 },
    frame,
  );
}
