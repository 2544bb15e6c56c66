// Telling people what has just happened, by the difference between two views.

/** @import { GameMap, View } from "./types.js" */
/** @typedef {{ text: string, tune: import("./sound.js").Tune, buzz: number[] }} Alert */
import { make } from "./dom.js";
import { play } from "./sound.js";
import { OUTCOMES } from "./words.js";

const SHORT = [200];
const LONG = [400, 150, 400, 150, 400];
const BANNER_TIME = 3000;

const banner = make("p", { id: "banner", role: "alert", hidden: true });
const flash = make("div", { id: "flash" });
document.getElementById("map")?.append(banner);
document.body.append(flash);
/** @type {ReturnType<typeof setTimeout> | undefined} */
let lowering;

/** @type {(before: View, after: View, you: GameMap["you"]) => void} */
export function announce(before, after, you) {
  const alert = news(before, after, you);
  if (!alert) {
    if (after.progress?.dots_left !== before.progress?.dots_left) play("dot");
    return;
  }
  play(alert.tune);
  Object.assign(banner, { textContent: alert.text, hidden: false });
  clearTimeout(lowering);
  lowering = setTimeout(() => (banner.hidden = true), BANNER_TIME);
  if (you === "onlooker" || you === "organiser") return;
  navigator.vibrate?.(alert.buzz);
  // iPhones cannot vibrate and silenced phones only pretend to, so every phone flashes too.
  flash.animate({ opacity: [0.85, 0] }, { duration: 500, iterations: alert.buzz === LONG ? 3 : 1 });
}

/**
 * The most important thing to have happened.
 * @type {(before: View, after: View, you: GameMap["you"]) => Alert | undefined}
 */
function news(before, after, you) {
  if (after.standings) {
    if (before.standings?.outcome === after.standings.outcome) return undefined;
    const { outcome, players } = after.standings;
    const won = players.find((player) => player.character === you)?.won ?? outcome === "pacman_won";
    return { text: OUTCOMES[outcome], tune: won ? "won" : "lost", buzz: LONG };
  }
  if (before.phase === "lobby" && after.phase !== "lobby") {
    return { text: you === "pacman" ? "Go!" : "The game has started!", tune: "start", buzz: LONG };
  }
  if (after.power_ends && after.power_ends !== before.power_ends) {
    return { text: "Power pellet!", tune: "power", buzz: LONG };
  }
  for (const { character, name, state } of after.players) {
    const wasDead = before.players.some((p) => p.character === character && p.state === "dead");
    if (wasDead === (state === "dead")) continue;
    const who = character === you ? "You are" : `${name} is`;
    const points = (after.progress?.score ?? 0) - (before.progress?.score ?? 0);
    return wasDead
      ? { text: `${who} alive again`, tune: "revived", buzz: SHORT }
      : { text: `${who} eaten${points ? `: +${points}` : ""}`, tune: "eaten", buzz: SHORT };
  }
  if (before.phase === "lead" && after.phase === "chase") {
    return { text: "The ghosts are out!", tune: "chase", buzz: LONG };
  }
  if (before.power_ends && !after.power_ends) {
    return { text: "The pellet has worn off", tune: "calm", buzz: SHORT };
  }
  return undefined;
}
