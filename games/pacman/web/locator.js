// The phone's location: reading it, and getting it to the server through a patchy signal.

/** @import { Discount, Place } from "./types.js" */
/** @typedef {Place & { accuracy: number, taken: number }} Reading */
import { Refused, gamePath, json } from "./api.js";
import { sleep } from "./dom.js";
import { distance } from "./words.js";

const PACE = 1000;
/** Ten minutes without a signal. */
const MOST_QUEUED = 600;
const MOST_A_REQUEST = 100;
const PRECISE = { enableHighAccuracy: true, maximumAge: 0 };

/** @param {GeolocationPositionError} error */
function explain(error) {
  if (!isSecureContext)
    return "Phones give their location only over HTTPS, and this link is plain HTTP.";
  return error.code === error.PERMISSION_DENIED
    ? "Location is blocked. Allow it for this site in the browser's settings, then reload."
    : "The location cannot be found. Check that it is switched on, and go outdoors.";
}

/** @returns {Promise<Place>} */
export const whereAmI = () =>
  new Promise((resolve, reject) =>
    navigator.geolocation.getCurrentPosition(
      ({ coords }) => resolve({ lat: coords.latitude, lon: coords.longitude }),
      (error) => reject(new Error(explain(error))),
      { ...PRECISE, timeout: 15_000 },
    ),
  );

export class Locator {
  /** What is wrong with the location, if anything. */
  trouble = "Looking for your location…";
  /** @type {Reading | undefined} */
  #latest;
  #fresh = false;
  /** @type {Reading[]} */
  #queue = [];
  #stopped = false;
  #watch = 0;
  #pacer = setInterval(() => this.#enqueue(), PACE);
  #key;

  /** @param {string} key */
  constructor(key) {
    this.#key = key;
    this.#listen();
    // Some phones let a watch die while the screen is off.
    document.addEventListener("visibilitychange", () => document.hidden || this.#listen());
    void this.#deliver();
  }

  stop() {
    this.#stopped = true;
    this.trouble = "";
    clearInterval(this.#pacer);
    navigator.geolocation.clearWatch(this.#watch);
  }

  /** Sends the last reading again: a phone at rest may not make another. */
  repeat() {
    if (this.#latest && !this.#fresh) this.#latest = { ...this.#latest, taken: Date.now() };
    this.#fresh = true;
  }

  #listen() {
    if (this.#stopped) return;
    navigator.geolocation.clearWatch(this.#watch);
    this.#watch = navigator.geolocation.watchPosition(
      ({ coords: { latitude: lat, longitude: lon, accuracy } }) => {
        this.#latest = { lat, lon, accuracy, taken: Date.now() };
        this.#fresh = true;
      },
      (error) => {
        this.#latest = undefined;
        this.trouble = explain(error);
      },
      PRECISE,
    );
  }

  #enqueue() {
    if (this.#fresh && this.#latest) this.#queue.push(this.#latest);
    this.#queue = this.#queue.slice(-MOST_QUEUED);
    this.#fresh = false;
  }

  async #deliver() {
    while (!this.#stopped) {
      const batch = this.#queue.slice(0, MOST_A_REQUEST);
      await sleep(batch.length === 0 || (await this.#send(batch)) ? 50 : PACE);
    }
  }

  /**
   * @param {Reading[]} batch
   * @returns {Promise<boolean>} whether it arrived
   */
  async #send(batch) {
    const fixes = batch.map(({ taken, ...fix }) => ({
      ...fix,
      age_ms: Math.max(0, Date.now() - taken),
    }));
    try {
      const request = { key: this.#key, body: { fixes }, signal: AbortSignal.timeout(6000) };
      const { discounted } = await json(`${gamePath}/fixes`, request);
      if (!this.#stopped) this.#heed(discounted.at(-1), batch[batch.length - 1]);
    } catch (error) {
      if (!(error instanceof Refused) || error.status >= 500) return false;
    }
    this.#queue = this.#queue.filter((reading) => !batch.includes(reading));
    return true;
  }

  /**
   * @param {Discount | null} discount
   * @param {Reading} reading
   */
  #heed(discount, { accuracy }) {
    if (discount === "poor") {
      this.trouble = `Your location is too rough to count (±${distance(accuracy)}). Find open sky, and turn on precise location.`;
    } else {
      this.trouble = discount === "jump" ? "Your location jumped. Waiting for it to settle…" : "";
      if (discount) this.repeat();
    }
  }
}
