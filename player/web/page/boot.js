// Vblank's page, version 2.
// Fetches the game, and names any file that is not as it was exported. This is no module, because
// browsers refuse those in a page that is opened as a file. Each export writes it anew.

/**
 * @typedef {object} Contents
 * @property {string} id
 * @property {string[]} buttons The buttons' names, lowest bit first.
 * @property {boolean} usesPointer
 * @property {number} frameRate
 * @property {number} sampleRate
 * @property {Record<string, {size: number, crc: number}>} files Without the seals at their ends.
 */

/** @type {Contents} */
const CONTENTS = JSON.parse("{contents}");

const [MODULE, GAME, STYLE] = ["vblank.wasm", "game.rom", "style.css"];
/** @type {Record<string, string | undefined>} */
const SIGNATURES = { [MODULE]: "\0asm", [GAME]: "\x7fELF" };
const REMEDY = "Reload the page. If that does not help, its author must upload it again.";

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  const table = Int32Array.from({ length: 256 }, (_, crc) => {
    for (let bit = 0; bit < 8; bit += 1) {
      crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return crc;
  });
  return ~bytes.reduce((crc, byte) => table[(crc ^ byte) & 0xff] ^ (crc >>> 8), -1) >>> 0;
}

/** @param {string} name */
async function download(name) {
  // An update has another address, so no cache can answer with the old file.
  const response = await fetch(`${name}?${CONTENTS.files[name].crc}`).catch(() => {
    throw new Error(`${name} could not be fetched: the connection failed.`);
  });
  if (!response.ok) {
    throw new Error(`${name} could not be fetched: the server answered ${response.status}.`);
  }
  const bytes = await response.arrayBuffer().catch(() => {
    throw new Error(`${name} was cut short: the connection broke.`);
  });
  return new Uint8Array(bytes);
}

/**
 * The bytes that were exported. Any others are an error.
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {() => string | null} [recognise] Says what else they are, if they are a whole file.
 */
function verified(name, bytes, recognise) {
  const { size, crc } = CONTENTS.files[name];
  if (bytes.length >= size && crc32(bytes.subarray(0, size)) === crc) {
    return bytes.subarray(0, size);
  }
  const signature = SIGNATURES[name] ?? "";
  if (!signature.startsWith(String.fromCharCode(...bytes.subarray(0, signature.length)))) {
    throw new Error(`${name} is missing: the server sent another kind of file in its place.`);
  }
  const [got, wanted] = [bytes.length, size].map((count) => count.toLocaleString("en"));
  const fault = bytes.length < size ? `is cut short: ${got} of ${wanted} bytes` : "is damaged";
  throw new Error(`${name} ${recognise?.() ?? fault}.`);
}

/**
 * Finds out which of some files is to blame, since the browser does not say.
 * @param {string} ending
 */
async function blame(ending) {
  for (const name of Object.keys(CONTENTS.files).filter((name) => name.endsWith(ending))) {
    verified(name, await download(name));
  }
}

async function loadScripts() {
  try {
    const [{ Machine }, { start }] = await Promise.all([
      import("./machine.js"),
      import("./main.js"),
    ]);
    // A script that is cut between statements still loads, and `import()` checks no names.
    if (!Machine || !start) {
      throw new Error(
        `${Machine ? "main.js" : "machine.js"} is cut short, or has lost its export.`,
      );
    }
    return { Machine, start };
  } catch (error) {
    await blame(".js");
    throw error;
  }
}

async function load() {
  const [{ Machine, start }, module, rom] = await Promise.all([
    loadScripts(),
    download(MODULE),
    download(GAME),
  ]);
  // The style sheet's last rule sets this.
  if (!getComputedStyle(document.body).getPropertyValue("--is-whole") && STYLE in CONTENTS.files) {
    await blame(STYLE);
  }
  const recognise = () => (WebAssembly.validate(module) ? "is from another export" : null);
  const machine = await Machine.compile(verified(MODULE, module, recognise));
  const recogniseGame = () => {
    const id = machine.load(rom) ? null : machine.id();
    return (
      id && `is ${id === CONTENTS.id ? "another build of this game" : `another game, “${id}”`}`
    );
  };
  const problem = machine.load(verified(GAME, rom, recogniseGame));
  if (problem) {
    throw new Error(`${GAME}: ${problem}.`);
  }
  start(machine, CONTENTS);
}

async function boot() {
  const message = /** @type {HTMLElement} */ (document.getElementById("loading"));
  if (location.protocol === "file:") {
    message.textContent =
      "This page was opened as a file, and browsers run it only from a web server. " +
      "In its folder, try: python3 -m http.server";
    return;
  }
  message.textContent = "Loading…";
  try {
    await load();
    message.remove();
  } catch (error) {
    const { message: cause, name } = /** @type {Error} */ (error);
    const remedy = name === "NotSupportedError" ? "Try a newer one." : REMEDY;
    message.textContent = `The game could not be loaded. ${cause} ${remedy}`;
    // A cache may hold some files of an older export, or a cut one, which a reload would use again.
    const addresses = Object.entries(CONTENTS.files).map(([name, { crc }]) =>
      name in SIGNATURES ? `${name}?${crc}` : name,
    );
    await Promise.allSettled(
      ["boot.js", ...addresses].map(async (it) => (await fetch(it, { cache: "reload" })).blob()),
    );
  }
}

void boot();
