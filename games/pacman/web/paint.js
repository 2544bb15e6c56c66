// Drawing the board and the characters.

/** @import { Atlas, Pixel } from "./atlas.js" */
/** @import { Character, GhostState, Layout, Place } from "./types.js" */
/** @typedef {CanvasRenderingContext2D} Pen */
import { make } from "./dom.js";
import { CHARACTERS, EVERYBODY } from "./words.js";

const EATABLE = "#3450ff";
const FOOD = "#ffd9b0";
const NIGHT = "#070818";

/**
 * The size of a character in pixels: to scale, as far as it stays legible.
 * @param {Atlas} atlas
 */
export const radiusOn = (atlas) => Math.min(24, Math.max(10, atlas.pixelsAMetre * 5));

/** @type {(pen: Pen, at: Pixel, radius: number, colour: string) => void} */
export function disc(pen, { x, y }, radius, colour) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

/** @type {(pen: Pen, at: Pixel, radius: number, colour: string) => void} */
export function ring(pen, { x, y }, radius, colour) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(pen, { strokeStyle: colour, lineWidth: 2 }).stroke();
}

/** @type {(pen: Pen, lines: Pixel[][], width: number, colour: string) => void} */
export function strokeLines(pen, lines, lineWidth, strokeStyle) {
  pen.beginPath();
  for (const line of lines)
    line.forEach(({ x, y }, i) => (i ? pen.lineTo(x, y) : pen.moveTo(x, y)));
  Object.assign(pen, { lineWidth, strokeStyle, lineCap: "round", lineJoin: "round" }).stroke();
}

/** @type {(pen: Pen, at: Pixel, text: string, colour: string, size?: number) => void} */
export function label(pen, { x, y }, text, fillStyle, size = 12) {
  const font = `600 ${size}px system-ui, sans-serif`;
  Object.assign(pen, { font, fillStyle, strokeStyle: NIGHT, lineWidth: 4, textAlign: "center" });
  const half = pen.measureText(text).width / 2;
  const { clientWidth } = pen.canvas;
  const inside =
    x < 0 || x > clientWidth ? x : Math.min(Math.max(x, half + 2), clientWidth - half - 2);
  pen.strokeText(text, inside, y);
  pen.fillText(text, inside, y);
}

/**
 * @param {Pen} pen
 * @param {Atlas} atlas
 * @param {Layout} plan
 * @param {{ dots: Place[], pellets: Place[], starts: boolean }} showing
 */
export function paintBoard(pen, atlas, plan, { dots, pellets, starts }) {
  const radius = radiusOn(atlas);
  const road = Math.min(radius * 2.3, Math.max(7, atlas.pixelsAMetre * 12));
  const streets = plan.streets.map((street) => street.map(atlas.pixel));
  strokeLines(pen, streets, road + 4, "#3d52f5");
  strokeLines(pen, streets, road, NIGHT);
  if (plan.ghost_box) {
    const { x, y } = atlas.pixel(plan.ghost_box);
    const half = radius * 1.5;
    Object.assign(pen, { fillStyle: "#2a1433", strokeStyle: "#ffb3e6", lineWidth: 2 });
    pen.fillRect(x - half, y - half, half * 2, half * 2);
    pen.strokeRect(x - half, y - half, half * 2, half * 2);
    label(pen, { x, y: y + half + 14 }, "ghost box", "#ffb3e6");
  }
  for (const dot of dots) disc(pen, atlas.pixel(dot), Math.max(1.5, road / 9), FOOD);
  for (const pellet of pellets) disc(pen, atlas.pixel(pellet), radius * 0.6, FOOD);
  for (const character of starts ? EVERYBODY : []) {
    const start = plan.starts[character];
    if (!start || JSON.stringify(start) === JSON.stringify(plan.ghost_box)) continue;
    const { title, colour } = CHARACTERS[character];
    const { x, y } = atlas.pixel(start);
    ring(pen, { x, y }, radius * 1.2, colour);
    label(pen, { x, y: y + radius * 1.2 + 15 }, `${title} starts`, colour);
  }
}

/**
 * @param {Pen} pen
 * @param {Pixel} at
 * @param {number} radius
 * @param {{ character: Character, state?: GhostState }} who
 * @param {{ heading?: number, mouth?: number }} pose the heading is clockwise from north
 */
export function paintCharacter(pen, at, radius, { character, state }, pose = {}) {
  const { heading = Math.PI / 2, mouth = 0.6 } = pose;
  pen.save();
  pen.translate(at.x, at.y);
  pen.scale(radius, radius);
  pen.fillStyle = state === "eatable" ? EATABLE : CHARACTERS[character].colour;
  pen.beginPath();
  if (character === "pacman") {
    pen.rotate(heading - Math.PI / 2);
    pen.arc(0, 0, 1, mouth, -mouth);
    pen.lineTo(-0.2, 0);
    pen.fill();
  } else {
    pen.arc(0, -0.05, 0.95, Math.PI, 0);
    for (let i = 0; i <= 6; i++) pen.lineTo(0.95 - (i * 1.9) / 6, i % 2 ? 0.65 : 1);
    pen.closePath();
    if (state === "dead") Object.assign(pen, { strokeStyle: "#6b7199", lineWidth: 0.08 }).stroke();
    else pen.fill();
    for (const x of [-0.36, 0.36]) {
      disc(pen, { x, y: -0.15 }, state === "eatable" ? 0.16 : 0.29, "#fff");
      const pupil = { x: x + Math.sin(heading) * 0.12, y: -0.15 - Math.cos(heading) * 0.12 };
      if (state !== "eatable") disc(pen, pupil, 0.14, "#1b2aa8");
    }
  }
  pen.restore();
}

/**
 * A small picture of a character, for lists.
 * @param {{ character: Character, state?: GhostState }} who
 */
export function portrait(who) {
  const canvas = make("canvas", {
    width: 64,
    height: 64,
    className: "portrait",
    ariaHidden: "true",
  });
  const pen = canvas.getContext("2d");
  if (pen) paintCharacter(pen, { x: 32, y: 32 }, 30, who);
  return canvas;
}
