// The real server and a real Chromium, with emulated phones.

/** @import { BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { devices } from "playwright-core";
import { launchChromium } from "../../../tests/browser/chromium.js";

/** Only a test that has already failed waits this long. */
const PATIENCE = Number(process.env.PATIENCE_SECONDS ?? 120) * 1000;
const nearby = (/** @type {string} */ path) => fileURLToPath(new URL(path, import.meta.url));
const PACMAN = process.env.PACMAN ?? nearby("../../../target/debug/pacman");

/** A street along the equator, with a dot every step but for a pellet at step 2. */
export const BOARD_FILE = nearby("../tests/fixtures/board-v1.geojson");

/** @param {Record<string, number>} settings */
export function streetBoard(settings = {}) {
  const board = JSON.parse(readFileSync(BOARD_FILE, "utf8"));
  Object.assign(board.pacman.settings, settings);
  return board;
}

/** A place on that board, in steps of about eleven metres. */
export const step = (/** @type {number} */ east, north = 0, accuracy = 5) => ({
  longitude: east / 10_000,
  latitude: north / 10_000,
  accuracy,
});

export class Rig {
  url = "";
  folder = mkdtempSync(join(tmpdir(), "pacman-"));
  data = join(this.folder, "data");
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #server;
  /** @type {string[]} */
  #faults = [];
  #browser = launchChromium();

  /**
   * A rig that lasts as long as a test, and fails it if any page threw or broke its policy.
   * @param {import("node:test").TestContext} test
   * @param {string[]} options for `pacman serve`
   */
  static async during(test, ...options) {
    const rig = new Rig();
    test.after(() => rig.close());
    await rig.serve(...options);
    return rig;
  }

  /** @param {string[]} options */
  serve(...options) {
    return this.run("serve", "--data", this.data, ...options);
  }

  /**
   * Starts the server, on the same port as last time if there was one.
   * @param {string[]} command
   */
  async run(...command) {
    const port = this.url ? new URL(this.url).port : "0";
    const server = spawn(PACMAN, [...command, "--port", port], {
      stdio: ["ignore", "pipe", "inherit"],
      env: { ...process.env, PACMAN_PASSWORD: undefined },
    });
    this.#server = server;
    const first = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    this.url = /https?:\/\/[^/]+/.exec(first.value)?.[0] ?? assert.fail("the server did not start");
  }

  /** Kills the server, as a power cut would. */
  async crash() {
    if (this.#server?.kill("SIGKILL")) await once(this.#server, "exit");
  }

  async close() {
    await this.crash();
    await (await this.#browser).close();
    rmSync(this.folder, { recursive: true });
    assert.deepEqual(this.#faults, []);
  }

  /**
   * A browser of its own, which shares no storage with the others.
   * @param {BrowserContextOptions} options
   */
  async screen(options = {}) {
    const context = await (
      await this.#browser
    ).newContext({ baseURL: this.url, ignoreHTTPSErrors: true, ...options });
    context.setDefaultTimeout(PATIENCE);
    await context.addInitScript(recordEffects);
    context.on("weberror", (fault) => this.#faults.push(String(fault.error().stack)));
    context.on("console", (message) => {
      if (/Content Security Policy/.test(message.text())) this.#faults.push(message.text());
    });
    return context.newPage();
  }

  /**
   * @param {BrowserContextOptions["geolocation"]} geolocation
   * @param {BrowserContextOptions} options
   */
  phone(geolocation, options = {}) {
    const phone = { ...devices["Pixel 5"], deviceScaleFactor: 1 };
    return this.screen({
      ...phone,
      geolocation,
      permissions: ["geolocation", "screen-wake-lock"],
      ...options,
    });
  }

  /**
   * Makes a game as an organiser would, by importing a board into the editor.
   * @param {object} board
   */
  async organise(board) {
    const desk = await this.screen();
    await desk.goto("/editor");
    await shows(desk, "#trouble", "no streets");
    const buffer = Buffer.from(JSON.stringify(board));
    await desk.setInputFiles("#import-file", { name: "board.geojson", mimeType: "", buffer });
    await press(desk, "Make a game on this board");
    const link = String(await desk.getAttribute("#play-link", "href"));
    return { desk, link };
  }
}

/** Runs in each page. The real functions are still called. */
function recordEffects() {
  /** @type {string[]} */
  const effects = [];
  Object.assign(window, { effects });
  /** @type {[any, string, string][]} */
  const watched = [
    [Navigator.prototype, "vibrate", "buzz"],
    [Element.prototype, "animate", "flash"],
    [AudioScheduledSourceNode.prototype, "start", "sound"],
    [window.WakeLock?.prototype ?? {}, "request", "awake"],
  ];
  for (const [owner, method, effect] of watched) {
    const real = owner[method];
    owner[method] = function (/** @type {unknown[]} */ ...given) {
      effects.push(effect);
      return real.apply(this, given);
    };
  }
  // Banners are gone in seconds, so they are noted as they appear.
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      if (/** @type {Element} */ (target).id === "banner")
        effects.push(`${addedNodes[0]?.textContent}`);
    }
  }).observe(document, { childList: true, subtree: true });
}

/**
 * Waits until a page has had each of these effects or banners, and forgets all that it has had.
 * @param {Page} page
 * @param {string[]} wanted
 */
export async function felt(page, ...wanted) {
  await until(`effects ${wanted}`, async () => {
    const effects = /** @type {string[]} */ (await page.evaluate("effects"));
    return wanted.every((effect) => effects.includes(effect));
  });
  await page.evaluate("effects.length = 0");
}

/** @type {(what: string, holds: () => unknown) => Promise<void>} */
export async function until(what, holds) {
  const deadline = Date.now() + PATIENCE;
  while (!(await holds())) {
    assert.ok(Date.now() < deadline, `gave up waiting for ${what}`);
    await new Promise((wake) => setTimeout(wake, 100));
  }
}

/** @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
export async function shows(page, selector, text) {
  try {
    await page.locator(selector).filter({ hasText: text, visible: true }).first().waitFor();
  } catch {
    assert.fail(`${selector} never showed ${text}. The page:\n${await page.innerText("body")}`);
  }
}

/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Says yes to the question on the screen. */
export const agree = (/** @type {Page} */ page) => page.click("dialog .primary");

/** @type {(page: Page, place: ReturnType<typeof step>) => Promise<void>} */
export const go = (page, place) => page.context().setGeolocation(place);

/**
 * Jogs east or west with a fix a second, as a real phone gives them, and stands for a moment.
 * @type {(page: Page, from: number, to: number, north?: number) => Promise<void>}
 */
export async function walk(page, from, to, north = 0) {
  const fixes = Math.abs(to - from) * 3;
  for (let fix = 0; fix <= fixes + 2; fix++) {
    await go(page, step(from + (to - from) * Math.min(1, fix / fixes), north, 1));
    await page.waitForTimeout(1000);
  }
}

/** @type {(page: Page, link: string, name: string, character: string) => Promise<void>} */
export async function joinAs(page, link, name, character) {
  await page.goto(link);
  await press(page, "I understand and accept");
  await page.getByLabel("Your name").fill(name);
  await page.check(`[value=${character}]`);
  await press(page, "Join");
  await shows(page, "#who", name.slice(0, 10));
}

/**
 * Waits until the map has, or has not, any pixel of a colour such as "ffe234".
 * @type {(page: Page, colour: string, present?: boolean) => Promise<void>}
 */
export const mapHas = (page, colour, present = true) =>
  until(`${present ? "" : "no "}#${colour} on the map`, async () => {
    const found = await page.locator("#map > canvas").evaluate((canvas, colour) => {
      const { width, height } = /** @type {HTMLCanvasElement} */ (canvas);
      const pen = /** @type {HTMLCanvasElement} */ (canvas).getContext("2d");
      const pixels = new DataView(
        pen?.getImageData(0, 0, width, height).data.buffer ?? new ArrayBuffer(0),
      );
      const wanted = parseInt(`${colour}ff`, 16);
      for (let i = 0; i < pixels.byteLength; i += 4)
        if (pixels.getUint32(i) === wanted) return true;
      return false;
    }, colour);
    return found === present;
  });

/** @type {(page: Page, button: string, path: string) => Promise<string>} */
export async function save(page, button, path) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  await download.saveAs(path);
  return download.suggestedFilename();
}
