// Distances and directions over the short way that a game covers.

/** @import { Layout, Place, Plan } from "./types.js" */

const EARTH_RADIUS = 6_371_008.8;
const RADIAN = Math.PI / 180;
export const METRES_A_DEGREE = EARTH_RADIUS * RADIAN;

/** @param {number} degrees */
export const wrap = (degrees) => degrees - 360 * Math.round(degrees / 360);

/**
 * Metres east and north.
 * @param {Place} from
 * @param {Place} to
 */
export const offset = (from, to) => ({
  east: wrap(to.lon - from.lon) * METRES_A_DEGREE * Math.cos(from.lat * RADIAN),
  north: (to.lat - from.lat) * METRES_A_DEGREE,
});

/**
 * @param {Place} from
 * @param {{ east: number, north: number }} by
 * @returns {Place}
 */
export const moved = (from, { east, north }) => ({
  lat: from.lat + north / METRES_A_DEGREE,
  lon: wrap(from.lon + east / METRES_A_DEGREE / Math.cos(from.lat * RADIAN)),
});

/** @type {(from: Place, to: Place, share: number) => Place} */
export const between = (from, to, share) => ({
  lat: from.lat + (to.lat - from.lat) * share,
  lon: wrap(from.lon + wrap(to.lon - from.lon) * share),
});

/** @type {(from: Place, to: Place) => number} */
export function metresBetween(from, to) {
  const haversine = (/** @type {number} */ degrees) => Math.sin((degrees * RADIAN) / 2) ** 2;
  const narrowing = Math.cos(from.lat * RADIAN) * Math.cos(to.lat * RADIAN);
  const chord = haversine(to.lat - from.lat) + narrowing * haversine(to.lon - from.lon);
  return 2 * EARTH_RADIUS * Math.asin(Math.min(1, Math.sqrt(chord)));
}

/**
 * Radians clockwise from north.
 * @type {(from: Place, to: Place) => number}
 */
export function bearing(from, to) {
  const { east, north } = offset(from, to);
  return Math.atan2(east, north);
}

/** @param {Layout} plan */
export const placesOf = (plan) => [
  ...(plan.ghost_box ? [plan.ghost_box] : []),
  ...Object.values(plan.starts),
  ...plan.pellets,
  ...plan.streets.flat(),
];

/**
 * Moves a board without changing its size, so that its ghost box lands on `to`.
 * @param {Plan} plan
 * @param {Place} to
 */
export function relocate(plan, to) {
  const places = placesOf(plan);
  const anchor = { ...places[0] };
  for (const place of new Set(places)) Object.assign(place, moved(to, offset(anchor, place)));
}

/** @param {Plan} plan */
export function toGeoJson(plan) {
  const position = (/** @type {Place} */ at) => [at.lon, at.lat].map((n) => Number(n.toFixed(7)));
  /** @type {(properties: object, type: string, coordinates: unknown) => object} */
  const feature = (properties, type, coordinates) => ({
    type: "Feature",
    properties,
    geometry: { type, coordinates },
  });
  /** @type {(properties: object, at: Place) => object} */
  const point = (properties, at) => feature(properties, "Point", position(at));
  const streets = plan.streets.filter((street) => street.length > 1);
  return {
    type: "FeatureCollection",
    pacman: { version: 1, name: plan.name, settings: plan.settings },
    features: [
      ...streets.map((street) => feature({ kind: "street" }, "LineString", street.map(position))),
      ...plan.pellets.map((at) => point({ kind: "pellet" }, at)),
      ...(plan.ghost_box ? [point({ kind: "ghost_box" }, plan.ghost_box)] : []),
      ...Object.entries(plan.starts).map(([character, at]) =>
        point({ kind: "start", character }, at),
      ),
    ],
  };
}
