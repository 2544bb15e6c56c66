// Keeping the editor's boards. Each tab has its own, and the latest few can be opened again.

/** @import { Plan } from "./types.js" */
import { placesOf } from "./geo.js";
import { recall, remember } from "./stored.js";

const MOST_KEPT = 10;

/** @returns {{ plan: Plan, saved: number }[]} the newest first */
export const shelved = () => recall("boards") ?? [];

/** @type {(a: Plan | null, b: Plan | null) => boolean} */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @type {(plan: Plan, replacing: Plan | null) => void} */
function shelve(plan, replacing) {
  if (placesOf(plan).length === 0) return;
  const others = shelved().filter((kept) => !same(kept.plan, plan) && !same(kept.plan, replacing));
  remember("boards", [{ plan, saved: Date.now() }, ...others].slice(0, MOST_KEPT));
}

/** The board that this tab had before a reload, or else the last one edited in any tab. */
export function reopen() {
  /** @type {Plan | null} */
  const plan = recall("draft", "tab") ?? recall("draft");
  if (plan) shelve(plan, null);
  remember("draft", plan, "tab");
  return plan;
}

/** Leaves this tab's board on the shelf as it is, whatever is saved next. */
export const setAside = () => remember("own", null, "tab");

/**
 * Takes the place of this tab's last save, and of nothing else.
 * @param {Plan} plan
 */
export function save(plan) {
  if (same(plan, recall("draft", "tab"))) return;
  shelve(plan, recall("own", "tab") && recall("draft", "tab"));
  remember("own", placesOf(plan).length > 0, "tab");
  remember("draft", plan, "tab");
  remember("draft", plan);
}
