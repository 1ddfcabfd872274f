/** Switches that this browser remembers. All are on until the player turns them off. */

/** @typedef {"sound" | "vibration" | "hints" | "reactions"} Preference */

const KEY = "ono-off";
/** @type {Set<string>} */
const off = new Set(stored(KEY)?.split(" "));

/**
 * What the browser has kept, or null. A browser that blocks storage keeps nothing.
 * @param {string} key
 */
export function stored(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function store(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    // Without storage, a choice lasts as long as the page.
  }
}

/** @param {Preference} name */
export function preference(name) {
  return !off.has(name);
}

/**
 * Also fires `preference` on the document.
 * @param {Preference} name
 * @param {boolean} on
 */
export function setPreference(name, on) {
  if (on) off.delete(name);
  else off.add(name);
  store(KEY, [...off].join(" "));
  document.dispatchEvent(new Event("preference"));
}
