// The board being drawn, and what each tool does to it.

/** @import { Atlas, Pixel } from "./atlas.js" */
/** @import { Place, Plan } from "./types.js" */
import { apart } from "./atlas.js";
import { between, metresBetween, offset, placesOf } from "./geo.js";
import { EVERYBODY } from "./words.js";

/** How near a click must be to something, in pixels, to mean that thing. */
const REACH = 14;
const MOST_UNDOS = 200;
/** Things this many metres apart are in the same place. */
const TOUCHING = 2;

export class Draft {
  /** Whether the last street is still being drawn. */
  drawing = false;
  /** Changes when one board takes the place of another, and when that is undone. */
  board = 0;
  /** @type {{ plan: Plan, drawing: boolean, board: number }[]} */
  #history = [];
  #atlas;
  #changed;

  /**
   * @param {Plan} plan
   * @param {Atlas} atlas
   * @param {() => void} changed
   */
  constructor(plan, atlas, changed) {
    this.plan = plan;
    this.#atlas = atlas;
    this.#changed = changed;
    this.#dropStubs();
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** @param {(plan: Plan) => unknown} change one step to undo */
  edit(change) {
    const before = { plan: structuredClone(this.plan), drawing: this.drawing, board: this.board };
    this.#history = [...this.#history.slice(-MOST_UNDOS), before];
    change(this.plan);
    this.#changed();
  }

  undo() {
    Object.assign(this, this.#history.pop());
    this.#changed();
  }

  /** @param {Plan} plan */
  replace(plan) {
    this.edit(() => Object.assign(this, { plan, drawing: false, board: this.board + 1 }));
  }

  finishStreet() {
    this.drawing = false;
    this.#dropStubs();
    this.#changed();
  }

  /**
   * @param {string} tool
   * @param {Pixel} at
   */
  use(tool, at) {
    const place = this.#snap(at);
    const character = EVERYBODY.find((character) => character === tool);
    if (character) this.edit((plan) => (plan.starts[character] = place));
    else if (tool === "street") this.#addCorner(place, at);
    else if (tool === "pellet") this.#addPellet(place);
    else if (tool === "ghost_box") this.edit((plan) => (plan.ghost_box = place));
    else if (tool === "erase") this.#erase(at);
  }

  /**
   * Picks up whatever is at a pixel. Streets that meet there stay joined.
   * @param {Pixel} at
   */
  grab(at) {
    const nearest = this.#nearest(placesOf(this.plan), at);
    if (!nearest) return undefined;
    const corners = this.plan.streets.flat();
    const together = (/** @type {Place} */ c) => c.lat === nearest.lat && c.lon === nearest.lon;
    const held = corners.includes(nearest) ? corners.filter(together) : [nearest];
    this.edit(() => {});
    return (/** @type {Pixel} */ to) => {
      for (const place of held) Object.assign(place, this.#atlas.place(to));
      this.#changed();
    };
  }

  /** @type {(place: Place, at: Pixel) => void} */
  #addCorner(place, at) {
    const street = this.drawing ? this.plan.streets.at(-1) : undefined;
    if (street && this.#nearest(street.slice(-1), at)) return this.finishStreet();
    this.edit((plan) => {
      if (street) street.push(place);
      else plan.streets.push([place]);
      this.drawing = true;
    });
  }

  /** @param {Place} place */
  #addPellet(place) {
    const stacked = this.plan.pellets.some((pellet) => metresBetween(pellet, place) < TOUCHING);
    if (!stacked) this.edit((plan) => plan.pellets.push(place));
  }

  /** @param {Pixel} at */
  #erase(at) {
    const { pellets, ghost_box, starts } = this.plan;
    const spot = this.#nearest(
      [...pellets, ...Object.values(starts), ...(ghost_box ? [ghost_box] : [])],
      at,
    );
    const stretch = this.#stretchAt(at);
    if (spot) {
      this.edit((plan) => {
        plan.pellets = pellets.filter((pellet) => pellet !== spot);
        if (ghost_box === spot) plan.ghost_box = null;
        for (const character of EVERYBODY) if (starts[character] === spot) delete starts[character];
      });
    } else if (stretch) {
      const { street, end, share } = stretch;
      const [from, to] = [street[end - 1], street[end]];
      const junctions = junctionsOn(from, to, this.plan.streets);
      const cutAt = (/** @type {number[]} */ shares) => shares.map((s) => between(from, to, s));
      const before = cutAt(junctions.filter((junction) => junction < share).slice(-1));
      const after = cutAt(junctions.filter((junction) => junction >= share).slice(0, 1));
      const kept = [
        [...street.slice(0, end), ...before],
        [...after, ...street.slice(end)],
      ];
      this.edit((plan) => {
        plan.streets.splice(plan.streets.indexOf(street), 1, ...kept);
        this.#dropStubs();
      });
    }
  }

  #dropStubs() {
    this.plan.streets = this.plan.streets.filter((street) => street.length > 1);
  }

  /**
   * The nearest corner, or else the nearest point of a street, or else the very place clicked.
   * @param {Pixel} at
   */
  #snap(at) {
    const corner = this.#nearest(this.plan.streets.flat(), at);
    return corner ? { ...corner } : this.#atlas.place(this.#stretchAt(at)?.foot ?? at);
  }

  /** @type {(places: Place[], at: Pixel) => Place | undefined} */
  #nearest(places, at) {
    return closest(places, (place) => apart(this.#atlas.pixel(place), at));
  }

  /** @param {Pixel} at */
  #stretchAt(at) {
    const stretches = this.plan.streets.flatMap((street) =>
      street.slice(1).map((to, i) => {
        const [a, b] = [street[i], to].map(this.#atlas.pixel);
        const [dx, dy] = [b.x - a.x, b.y - a.y];
        const along = ((at.x - a.x) * dx + (at.y - a.y) * dy) / (dx * dx + dy * dy || 1);
        const share = Math.min(1, Math.max(0, along));
        return { street, end: i + 1, share, foot: { x: a.x + share * dx, y: a.y + share * dy } };
      }),
    );
    return closest(stretches, ({ foot }) => apart(foot, at));
  }
}

/**
 * Where other streets cross a straight stretch or end on it, as rising shares of its length.
 * @type {(from: Place, to: Place, streets: Place[][]) => number[]}
 */
function junctionsOn(from, to, streets) {
  const way = offset(from, to);
  const length = Math.hypot(way.east, way.north);
  const measure = (/** @type {Place} */ corner) => {
    const { east, north } = offset(from, corner);
    return {
      along: (east * way.east + north * way.north) / length,
      aside: (north * way.east - east * way.north) / length,
    };
  };
  const meetings = streets.flatMap((street) =>
    street.map(measure).flatMap((corner, i, corners) => {
      if (Math.abs(corner.aside) < TOUCHING) return [corner.along];
      const next = corners[i + 1];
      if (!next || Math.abs(next.aside) < TOUCHING || corner.aside * next.aside > 0) return [];
      return [
        corner.along + ((next.along - corner.along) * corner.aside) / (corner.aside - next.aside),
      ];
    }),
  );
  return meetings
    .filter((metres) => metres > TOUCHING && metres < length - TOUCHING)
    .sort((a, b) => a - b)
    .map((metres) => metres / length);
}

/**
 * @template T
 * @param {T[]} things
 * @param {(thing: T) => number} pixelsTo
 * @returns {T | undefined}
 */
function closest(things, pixelsTo) {
  return things
    .filter((thing) => pixelsTo(thing) <= REACH)
    .sort((a, b) => pixelsTo(a) - pixelsTo(b))[0];
}
