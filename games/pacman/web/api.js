// Talking to the server.

/** @import { GameMap, View } from "./types.js" */
import { ask, make, sleep } from "./dom.js";
import { site } from "./site.js";

/** The server repeats itself every four seconds; much longer than that is a lost signal. */
const SILENCE = 10_000;

export const gameId = location.pathname.split("/")[2] ?? "";
export const gamePath = `/api/games/${gameId}`;
/** Links carry their key after the #, which browsers never send to anybody. */
export const linkKey = location.hash.slice(1).replace(/[^0-9a-f]/g, "");
addEventListener("hashchange", () => location.reload());

/** The server answered, and said no. */
export class Refused extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} path
 * @param {{ method?: string, key?: string, body?: unknown, signal?: AbortSignal }} options
 */
export async function send(path, { method, key, body, signal } = {}) {
  const response = await fetch(path, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers: key ? { authorization: `Bearer ${key}` } : {},
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal: signal ?? AbortSignal.timeout(body instanceof Blob ? 120_000 : SILENCE * 2),
  }).catch(() => {
    throw new Error("the server cannot be reached; check your signal and try again");
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new Refused(response.status, answer.error ?? `the server answered ${response.status}`);
}

/** @type {(...request: Parameters<typeof send>) => Promise<any>} */
export const json = async (...request) => (await send(...request)).json();

/**
 * Whether trying again is pointless, because the game or the key has gone.
 * @param {unknown} error
 * @returns {error is Refused}
 */
export const isFinal = (error) => error instanceof Refused && [401, 404].includes(error.status);

/**
 * Whether the server itself said no, rather than the network or a proxy failing.
 * @param {unknown} error
 * @returns {error is Refused}
 */
export const isAnswer = (error) =>
  error instanceof Refused && error.status < 500 && ![408, 429].includes(error.status);

/**
 * Asks until the server answers, if only to say no.
 * @template T
 * @param {() => Promise<T>} request
 * @param {(error: unknown) => void} failed
 */
export async function patiently(request, failed = () => {}) {
  for (;;) {
    try {
      return await request();
    } catch (error) {
      if (isAnswer(error)) throw error;
      failed(error);
      await sleep(1000);
    }
  }
}

/** The server's password, if it has one, from the user. */
export async function password() {
  if (!site.needs_password) return undefined;
  const input = make("input", { type: "password", required: true, pattern: "[!-~]+" });
  const field = make("label", {}, "Password", input);
  if (await ask("This server needs its password for that.", "Go on", field)) return input.value;
  throw new Error("nothing was done, because no password was given");
}

/**
 * Follows the game through any number of lost signals. Rejects when it cannot go on.
 * @param {string} key
 * @param {{ map(map: GameMap): void, view(view: View): void, signal(up: boolean): void }} on
 */
export async function follow(key, on) {
  // Plain HTTP allows a browser only six connections, so tabs in the background give theirs up.
  const resting = () => document.hidden && location.protocol === "http:";
  for (;;) {
    const attempt = new AbortController();
    const { signal } = attempt;
    document.addEventListener("visibilitychange", () => resting() && attempt.abort(), { signal });
    addEventListener("offline", () => attempt.abort(), { signal });
    let watchdog = setTimeout(() => attempt.abort(), SILENCE);
    try {
      for await (const { name, data } of events(await send(`${gamePath}/live`, { key, signal }))) {
        clearTimeout(watchdog);
        watchdog = setTimeout(() => attempt.abort(), SILENCE);
        on.signal(true);
        if (name === "map") on.map(data);
        else on.view(data);
      }
    } catch (error) {
      if (isFinal(error)) throw error;
    } finally {
      clearTimeout(watchdog);
      attempt.abort();
    }
    on.signal(resting());
    do await sleep(500);
    while (resting());
  }
}

/**
 * Server-sent events. EventSource cannot send a key, nor say why it was refused.
 * @param {Response} response
 */
async function* events(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const blocks = (unread + chunk.value).split("\n\n");
    unread = blocks.pop() ?? "";
    for (const block of blocks) {
      const [, name, data] = /^event: (\w+)\ndata: (.*)$/s.exec(block) ?? [];
      if (data) yield { name, data: JSON.parse(data) };
    }
  }
}
