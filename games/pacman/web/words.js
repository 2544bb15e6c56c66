// The game's names, colours and units.

/** @import { Character, Outcome } from "./types.js" */

/** @type {Record<Character, { title: string, colour: string }>} */
export const CHARACTERS = {
  pacman: { title: "Pac-Man", colour: "#ffe234" },
  blinky: { title: "Blinky", colour: "#ff4d4d" },
  pinky: { title: "Pinky", colour: "#ffb3e6" },
  inky: { title: "Inky", colour: "#3fe6f0" },
  clyde: { title: "Clyde", colour: "#ffab4a" },
};

export const EVERYBODY = /** @type {Character[]} */ (Object.keys(CHARACTERS));

/** @type {Record<Outcome, string>} */
export const OUTCOMES = {
  pacman_won: "Pac-Man wins!",
  ghosts_won: "The ghosts win!",
  time_up: "Time is up",
  stopped: "The game was stopped",
};

/** @param {number} metres */
export function distance(metres) {
  if (metres < 1000) return `${Math.round(metres)}\u00a0m`;
  const maximumFractionDigits = metres < 100_000 ? 2 : 0;
  return `${(metres / 1000).toLocaleString("en", { maximumFractionDigits })}\u00a0km`;
}

/** @param {number} seconds */
export function clock(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** @type {(count: number, thing: string) => string} */
export const counted = (count, thing) => `${count}\u00a0${thing}${count === 1 ? "" : "s"}`;

/**
 * A name cut to fit on the map or in a heading.
 * @param {string} name
 */
export function shortened(name) {
  const letters = [...name];
  return letters.length > 14 ? `${letters.slice(0, 13).join("")}…` : name;
}

/** @param {number} bearing radians clockwise from north */
export function compass(bearing) {
  const points = "north north-east east south-east south south-west west north-west".split(" ");
  return points[(Math.round((bearing / Math.PI) * 4) + 8) % 8];
}
