/** What the page says, in words fit for a class. */

/** @import { Mark, Run } from "#run" */

/** @type {Record<string, string>} by action */
const DOINGS = {
  stand: "standing",
  graze: "grazing",
  drink: "going for a drink",
  ruminate: "chewing the cud",
  wander: "wandering",
  flee: "running away",
  stalk: "creeping up on its prey",
  chase: "chasing its prey",
  feed: "feeding",
  rest: "resting",
  collect: "fetching a stray",
  drive: "driving the flock",
  travel: "heading for its goal",
  approach: "going up to someone",
  avoid: "keeping away from someone",
  huddle: "staying close to the others",
};

/** Below this many metres a second, an animal's speed is not worth saying. */
const CRAWL = 0.15;

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {Run} run
 * @param {{species: number, id: number}} animal
 */
export function nameOf(run, { species, id }) {
  return `${run.species[species].name} ${run.names?.[id] ?? id}`;
}

/**
 * Such as "2:05", or "1:02:05" in a run that lasts over an hour.
 * @param {number} time
 * @param {number} end
 */
export function clockText(time, end) {
  const seconds = Math.floor(time + 1e-3);
  const two = (/** @type {number} */ number) => String(Math.floor(number) % 60).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60)];
  if (end >= 2 * 86400) return `${Math.floor(hours / 24)} d ${hours % 24}:${two(minutes)}`;
  return `${end >= 3600 ? `${hours}:${two(minutes)}` : minutes}:${two(seconds)}`;
}

/**
 * @param {{action: string, speed: number, flies: boolean}} animal
 * @param {boolean} knowsAction
 */
export function doingText({ action, speed, flies }, knowsAction) {
  if (action === "dead") return "It is dead.";
  const pace = speed < CRAWL ? "" : ` at ${speed.toFixed(1)} m/s`;
  if (flies) return `It is flying${pace}.`;
  if (!knowsAction || !(action in DOINGS) || (action === "stand" && pace))
    return `It is ${pace ? "moving" + pace : "keeping still"}.`;
  return `It is ${DOINGS[action]}${pace && "," + pace}.`;
}

/**
 * @param {Run} run
 * @param {Mark} mark
 */
export function markText(run, { kind, animal, species, count }) {
  const name = capitalised(nameOf(run, { species, id: animal }));
  const [one, many] = {
    alarm: ["takes fright", "take fright"],
    catch: ["is caught", "are caught"],
    birth: ["is born", "are born"],
    death: ["dies", "die"],
  }[kind];
  return count > 1 ? `${name} and ${count - 1} more ${many}` : `${name} ${one}`;
}
