// What a visitor has chosen, for every game on the site.

const KEY = "vblank-settings";
const HEADING = "vblank-settings 1 ";

/**
 * Where a gamepad has a button: one of its own, or an axis that moves from rest to a value.
 * @typedef {{button: number} | {axis: number, from: number, to: number}} Source
 *
 * @typedef {object} Settings
 * @property {boolean} muted
 * @property {Record<string, string[] | undefined>} keys The codes for each button that was rebound.
 * @property {Record<string, string | undefined>} keyNames What those codes' keys have on them.
 * @property {Record<string, Record<string, Source[]> | undefined>} gamepads By the gamepad's id.
 */

/** @typedef {(value: unknown) => boolean} Test */

/** @type {Test} */
const isText = (value) => typeof value === "string";
/** @type {Test} */
const isRecord = (value) => value instanceof Object && !Array.isArray(value);
/** @type {(test: Test) => Test} */
const listOf = (test) => (value) => Array.isArray(value) && value.every(test);
/** @type {(test: Test) => Test} */
const recordOf = (test) => (value) => isRecord(value) && Object.values(Object(value)).every(test);

/** @type {Record<keyof Settings, Test>} */
const IS_SOUND = {
  muted: (value) => typeof value === "boolean",
  keys: recordOf(listOf(isText)),
  keyNames: recordOf(isText),
  gamepads: recordOf(recordOf(listOf(recordOf(Number.isFinite)))),
};

/**
 * The stored settings that are sound, or null if they must be left alone.
 * @returns {Partial<Settings> | null}
 */
function read() {
  try {
    const text = localStorage.getItem(KEY) ?? `${HEADING}{}`;
    if (!text.startsWith(HEADING)) {
      return /^vblank-settings \d/.test(text) ? null : {};
    }
    const stored = JSON.parse(text.slice(HEADING.length));
    const sound = Object.entries(IS_SOUND).filter(([name, test]) => test(stored?.[name]));
    return Object.fromEntries(sound.map(([name]) => [name, stored[name]]));
  } catch (error) {
    return error instanceof SyntaxError ? {} : null;
  }
}

/** @type {Settings} */
export const settings = { muted: false, keys: {}, keyNames: {}, gamepads: {}, ...read() };

/**
 * Changes some settings, and says whether they could be stored. Another tab's others stay.
 * @param {Partial<Settings>} changes
 */
export function choose(changes) {
  Object.assign(settings, changes);
  const stored = read();
  try {
    if (stored) {
      localStorage.setItem(KEY, HEADING + JSON.stringify({ ...stored, ...changes }));
    }
    return stored !== null;
  } catch {
    return false;
  }
}
