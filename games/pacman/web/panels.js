// The gauges, the list of players and the leader board.

/** @import { Character, GameMap, Runner, Standings, View } from "./types.js" */
import { element, make } from "./dom.js";
import { metresBetween } from "./geo.js";
import { portrait } from "./paint.js";
import { CHARACTERS, EVERYBODY, OUTCOMES, clock, distance } from "./words.js";

/** A phone that has been quiet this long is worth a mention. */
const QUIET = 20_000;

/** @type {Map<string, string>} */
const shown = new Map();

/**
 * Rebuilds a panel only when what it shows has changed, so that focus and clicks survive.
 * @template T
 * @param {string} id
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} build
 */
export function fill(id, items, build) {
  const text = JSON.stringify(items);
  if (shown.get(id) !== text) element(id).replaceChildren(...items.map(build));
  shown.set(id, text);
}

/** @type {(map: GameMap, view: View, now: number) => void} */
export function showGauges(map, view, now) {
  const until = (/** @type {number | null} */ time) => clock(Math.ceil(((time ?? 0) - now) / 1000));
  const gauges = [];
  if (view.progress) {
    gauges.push(
      ["score", "Score", view.progress.score],
      ["dots", "Dots left", view.progress.dots_left],
    );
  } else {
    gauges.push([
      "pellets",
      "Pellets",
      `${view.pellets.filter(Boolean).length}/${map.pellets.length}`,
    ]);
  }
  if (view.power_ends) gauges.push(["power", "Power", until(view.power_ends)]);
  if (view.phase === "lead") gauges.push(["lead", "Lead", until(view.lead_ends)]);
  if (view.phase === "chase") gauges.push(["time", "Time left", until(view.time_up)]);
  fill("gauges", gauges, ([id, title, value]) =>
    make(
      "div",
      { className: `${id}` },
      make("dt", {}, `${title}`),
      make("dd", { id: `${id}` }, `${value}`),
    ),
  );
}

/** @type {(map: GameMap, view: View, remove?: (character: Character) => void) => void} */
export function showRoster(map, view, remove) {
  const lobby = view.phase === "lobby";
  const rows = EVERYBODY.flatMap((character) => {
    const player = view.players.find((player) => player.character === character);
    if (!player && !lobby) return [];
    const status = player ? statusOf(player, map, view) : "free";
    return [{ character, name: player?.name, state: player?.state, status, lobby }];
  });
  fill("roster", rows, (row) => {
    const { title } = CHARACTERS[row.character];
    const about = [row.name && title, row.status].filter(Boolean).join(" · ");
    const text = make("span", {}, make("bdi", {}, row.name ?? title), make("small", {}, about));
    const item = make("li", { className: row.name ? "" : "free" }, portrait(row), text);
    item.dataset.character = row.character;
    if (remove && row.name && lobby) {
      item.append(make("button", { onclick: () => remove(row.character) }, "Remove"));
    }
    return item;
  });
}

/** @type {(player: Runner, map: GameMap, view: View) => string} */
function statusOf(player, map, view) {
  const start = map.starts[player.character];
  if (!start) return "hidden from ghosts";
  if (!player.place)
    return [view.phase !== "lobby" && player.state, "no location yet"].filter(Boolean).join(" · ");
  if (view.phase === "lobby") {
    const metres = metresBetween(player.place, start);
    return metres <= map.closeness_metres ? "ready" : `${distance(metres)} from the start`;
  }
  const quiet = view.now - (player.seen ?? view.now);
  const lost = quiet > QUIET && `last fix ${clock(quiet / 1000)} ago`;
  return [player.state, distance(player.metres ?? 0), lost].filter(Boolean).join(" · ");
}

/** @param {Standings | null} standings */
export function showResult(standings) {
  element("result").hidden = !standings;
  fill("standings", standings ? [standings] : [], leaderBoard);
}

/** @param {Standings} standings */
function leaderBoard({ outcome, score, seconds, board_metres, players }) {
  const headings = ["Player", "Distance", "Speed"].map((text) =>
    make("th", { scope: "col" }, text),
  );
  const rows = players.map((player) => {
    const about = [
      CHARACTERS[player.character].title,
      player.won && "won",
      player.times_eaten && `eaten ${player.times_eaten}×`,
    ];
    const small = make("small", {}, about.filter(Boolean).join(" · "));
    const name = make("span", {}, make("bdi", {}, player.name), small);
    return make(
      "tr",
      {},
      make("th", { scope: "row" }, make("div", {}, portrait(player), name)),
      make("td", {}, distance(player.metres)),
      make("td", {}, `${player.km_per_hour.toFixed(1)}\u00a0km/h`),
    );
  });
  const summary = `Pac-Man scored ${score} in ${clock(seconds)}, on ${distance(board_metres)} of streets`;
  const table = make(
    "table",
    {},
    make("caption", {}, "Leader board"),
    make("thead", {}, make("tr", {}, ...headings)),
    make("tbody", {}, ...rows),
  );
  return make("div", {}, make("h2", {}, OUTCOMES[outcome]), make("p", {}, summary), table);
}
