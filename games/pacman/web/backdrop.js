// What lies under the board: map tiles if there are any, and a grid with a scale.

/** @import { Atlas } from "./atlas.js" */
import { distance } from "./words.js";

const TILE = 256;
const DEEPEST_ZOOM = 19;
const MOST_TILES_KEPT = 300;
/** A tile that failed may have met a cut in the network. */
const RETRY_AFTER = 10_000;

export class Backdrop {
  /** @type {Map<string, HTMLImageElement>} */
  #tiles = new Map();
  #atlas;
  #template;

  /**
   * @param {Atlas} atlas
   * @param {string} [template] an address holding {z}, {x} and {y}
   */
  constructor(atlas, template) {
    this.#atlas = atlas;
    this.#template = template;
  }

  /** @param {CanvasRenderingContext2D} pen */
  paint(pen) {
    const { width, height, pixelsAMetre } = this.#atlas;
    const power = 10 ** Math.floor(Math.log10(60 / pixelsAMetre));
    const metres = [2, 5, 10].map((n) => n * power).find((m) => m * pixelsAMetre >= 60) ?? power;
    const gap = metres * pixelsAMetre;
    const origin = this.#atlas.pixel({ lat: Math.round(this.#atlas.centre.lat), lon: 0 });
    pen.fillStyle = "#151936";
    for (let x = origin.x % gap; x < width; x += gap) pen.fillRect(x, 0, 1, height);
    for (let y = origin.y % gap; y < height; y += gap) pen.fillRect(0, y, width, 1);
    if (this.#template) this.#paintTiles(pen, this.#template);
    pen.fillStyle = "#aab0d6";
    pen.font = "12px system-ui, sans-serif";
    pen.fillRect(10, height - 10, gap, 2);
    pen.fillText(`${distance(metres)} · north is up`, 10, height - 16);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {string} template
   */
  #paintTiles(pen, template) {
    const { width, height, centre, scale } = this.#atlas;
    const world = scale * 360;
    const zoom = Math.min(DEEPEST_ZOOM, Math.round(Math.log2(world / TILE)));
    const across = 2 ** zoom;
    const size = world / across;
    const left = ((centre.lon + 180) / 360) * world - width / 2;
    const top = world / 2 - this.#atlas.pixel({ lat: 0, lon: 0 }).y;
    pen.globalAlpha = 0.5;
    for (let x = Math.floor(left / size); x * size < left + width; x++) {
      for (let y = Math.floor(top / size); y * size < top + height; y++) {
        if (y < 0 || y >= across) continue;
        /** @type {Record<string, unknown>} */
        const parts = { z: zoom, x: ((x % across) + across) % across, y, s: "a", r: "" };
        const tile = this.#tile(template.replace(/\{([zxysr])\}/g, (_, part) => `${parts[part]}`));
        if (tile.naturalWidth) pen.drawImage(tile, x * size - left, y * size - top, size, size);
      }
    }
    pen.globalAlpha = 1;
  }

  /** @param {string} url */
  #tile(url) {
    let tile = this.#tiles.get(url);
    if (!tile) {
      tile = Object.assign(new Image(), { onload: () => this.#atlas.redraw(), src: url });
      tile.onerror = () =>
        setTimeout(() => this.#tiles.delete(url) && this.#atlas.redraw(), RETRY_AFTER);
      this.#tiles.set(url, tile);
      if (this.#tiles.size > MOST_TILES_KEPT) this.#tiles.delete([...this.#tiles.keys()][0]);
    }
    return tile;
  }
}
