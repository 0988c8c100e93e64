// For the `web` row of benches/: plays stretches of a replay in Chromium, with the processor
// throttled, and prints the frames run and the pictures shown in a second of the slowest.
//   node pace.js PAGE_FOLDER REPLAY

import { PATIENCE_MS, launch, openReplay, seek, serve, started } from "./driver.js";

const THROTTLE = 4;
const STRETCHES = 5;
const FRAMES = 600;

/** Plays on for some frames. Runs in the page. */
async function measure(frames) {
  const refresh = () => new Promise(requestAnimationFrame);
  document.getElementById("pause").click();
  await refresh();
  const [began, first] = [await refresh(), machine.position()];
  let [now, last, pictures] = [began, first, 0];
  while (last < first + frames) {
    now = await refresh();
    pictures += Number(machine.position() > last);
    last = machine.position();
  }
  return [last - first, pictures].map((count) => (1000 * count) / (now - began));
}

const [folder, replay] = process.argv.slice(2);
const browser = await launch("chromium");
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  await page.goto(`${await serve(folder)}/index.html`);
  await started(page);
  await openReplay(page, replay);
  await page.waitForSelector("#seek", { visible: true });
  const length = await page.evaluate(() => machine.length());
  const rates = [];
  for (let stretch = 1; stretch <= STRETCHES; stretch += 1) {
    // The click in this also starts the sound.
    await seek(page, Math.floor((stretch * length) / STRETCHES) - 2 * FRAMES);
    await page.emulateCPUThrottling(THROTTLE);
    rates.push(await page.evaluate(measure, FRAMES));
    await page.emulateCPUThrottling(null);
  }
  console.log([0, 1].map((kind) => Math.min(...rates.map((it) => it[kind]))).join(" "));
} finally {
  await browser.close();
}
