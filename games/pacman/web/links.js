// Making games, remembering them, and the links that lead to them.

import { gameId, json, password } from "./api.js";
import { element, make } from "./dom.js";
import { site } from "./site.js";
import { recall, remember } from "./stored.js";

/** @typedef {{ id: string, key: string, name: string, made: number }} Organised */

const isLocal = (/** @type {string} */ url) => /\/\/(localhost|127\.[\d.]+|\[::1\])(:|$)/.test(url);

/** The server's address as other people's devices must write it. */
export const origin =
  site.public_url ?? ((isLocal(location.origin) && site.lan_url) || location.origin);

/** Why the links would not work on a phone, if they would not. */
export function phoneTrouble() {
  if (isLocal(origin)) {
    return "These links work only on this computer. For phones, start the server with --host 0.0.0.0 --tls.";
  }
  return origin.startsWith("https:")
    ? ""
    : "Phones give their location only over HTTPS. Start the server with --tls.";
}

/** Fills #invite with the players' link and its QR code. */
export function showInvitation() {
  const link = `${origin}/play/${gameId}`;
  const src = `/api/qr?${new URLSearchParams({ link })}`;
  element("invite").replaceChildren(
    make("img", { src, alt: "QR code of the players' link", className: "qr" }),
    make("a", { id: "play-link", href: link, target: "_blank" }, link),
  );
}

/** @returns {Organised[]} */
export const myGames = () => recall("organised") ?? [];

/** @param {string} id */
export const forgetGame = (id) =>
  remember(
    "organised",
    myGames().filter((game) => game.id !== id),
  );

/**
 * Makes a game and goes to its organiser's page.
 * @param {{ pacman: { name: string } }} board as GeoJSON
 */
export async function createGame(board) {
  const { id, organiser_key: key } = await json("/api/games", {
    body: board,
    key: await password(),
  });
  remember("organised", [{ id, key, name: board.pacman.name, made: Date.now() }, ...myGames()]);
  location.assign(`/organise/${id}#${key}`);
}

/** @returns {Promise<import("./types.js").Plan>} */
export async function samplePlan() {
  return (await json("/api/boards/check", { body: await json("/api/boards/sample") })).plan;
}
