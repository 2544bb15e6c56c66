// A player's phone.

import { Refused, follow, gameId, gamePath, send } from "./api.js";
import { keepAwake, maySleep } from "./awake.js";
import { ask, attempt, element, giveUp, typed, write } from "./dom.js";
import { advise } from "./guide.js";
import { join } from "./join.js";
import { Locator } from "./locator.js";
import { Scene } from "./scene.js";
import { recall, remember } from "./stored.js";
import { CHARACTERS, shortened } from "./words.js";

const KEY = `player.${gameId}`;

/** @param {string} key */
async function play(key) {
  element("game").hidden = false;
  typed("replay", HTMLAnchorElement).href = `/replay/${gameId}`;
  const scene = new Scene();
  /** @type {Locator | undefined} */
  let locator;
  /** @type {import("./guide.js").Advice["button"]} */
  let button;

  const act = (/** @type {string} */ action) =>
    send(`${gamePath}/actions`, { key, body: { action } });
  element("act").onclick = attempt(async () => {
    const pressed = button;
    if (pressed && (!pressed.check || (await ask(pressed.check, pressed.label))))
      await act(pressed.action);
  });
  element("leave").onclick = attempt(async () => {
    const lobby = scene.view?.phase === "lobby";
    const question = lobby
      ? "Leave, and free your role?"
      : "Give up? That ends the game for everybody.";
    if (await ask(question, lobby ? "Leave" : "Give up")) await act("leave");
  });
  setInterval(() => {
    const drowsy = maySleep()
      ? "Tap to keep the screen on. If this stays, turn off auto-lock."
      : "";
    write(element("trouble"), locator?.trouble || drowsy);
  }, 250);

  const handlers = scene.handlers((view, map) => {
    const me = scene.me;
    if (!me) return;
    const playing = view.phase !== "over";
    keepAwake(playing);
    if (playing) locator ??= new Locator(key);
    else locator?.stop();
    // The server forgets the lobby's locations when it restarts.
    if (!me.place) locator?.repeat();

    const advice = advise(me, map, view);
    ({ button, goal: scene.goal } = advice);
    write(element("who"), `${shortened(me.name)} as ${CHARACTERS[me.character].title}`);
    write(element("advice"), advice.text);
    write(element("act"), button?.label ?? "");
    element("act").hidden = !button;
    write(element("leave"), view.phase === "lobby" ? "Leave" : "Give up");
    element("leave").hidden = !(view.phase === "lobby" || (playing && me.character === "pacman"));
    document.body.dataset.state = me.state ?? "";
  });
  try {
    await follow(key, handlers);
  } finally {
    locator?.stop();
    keepAwake(false);
  }
}

try {
  const key = recall(KEY) ?? (await join());
  remember(KEY, key);
  await play(key);
} catch (error) {
  if (error instanceof Refused) remember(KEY, null);
  // A player who has left, or been removed, may join again.
  if (error instanceof Refused && error.status === 401) location.reload();
  else giveUp(error);
}
