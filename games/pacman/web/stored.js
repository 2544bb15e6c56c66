// What this browser remembers. Where storage is blocked, it lasts only as long as the page.

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @param {string} name
 * @returns {any}
 */
export function recall(name) {
  try {
    return unsaved.get(name) ?? JSON.parse(localStorage.getItem(`pacman.1.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value null forgets
 */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`pacman.1.${name}`);
    else localStorage.setItem(`pacman.1.${name}`, JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}
