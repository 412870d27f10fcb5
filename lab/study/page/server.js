/**
 * @typedef {object} Study
 * @property {string} id
 * @property {"clips" | "moods" | "shapes"} kind
 * @property {string} title
 * @property {string} about
 * @property {string} thanks
 * @property {number} conditions
 * @property {number} steps
 *
 * @typedef {object} Question
 * @property {"rating" | "slider" | "line" | "paragraph"} form
 * @property {string} name
 * @property {string} text
 * @property {number} from
 * @property {number} to for a typed answer, the most characters
 * @property {string} low
 * @property {string} high
 * @property {boolean} required
 * @property {number} [start] where a slider begins
 * @property {boolean} [share] whether it is one of the sliders that total 100
 *
 * @typedef {object} Step
 * @property {number} step
 * @property {"video" | "picture" | "swarm" | "nothing"} shows
 * @property {string} [mood]
 * @property {Question[]} questions
 *
 * @typedef {Record<string, number | string>} Answers
 */

/** The server has said no, and would say so again. */
export class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {number} seconds @returns {Promise<void>} */
export const sleep = (seconds) => new Promise((wake) => setTimeout(wake, seconds * 1000));

/** @param {string} message */
function tell(message) {
  const banner = document.querySelector("#connection");
  if (banner && banner.textContent !== message) banner.textContent = message;
}

const patienceMilliseconds = 15_000;

/**
 * Asks until there is an answer. The server counts nothing twice, so to ask again is always safe.
 * @param {string} name
 * @param {object} [body]
 */
export async function ask(name, body) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  for (let pause = 0.25; ; pause = Math.min(2 * pause, 4)) {
    let busy = false;
    const attempt = new AbortController();
    const timer = setTimeout(() => attempt.abort(), patienceMilliseconds);
    try {
      const response = await fetch(`api/${name}`, { signal: attempt.signal, ...post });
      busy = response.status === 429;
      if (!busy && response.status < 500) {
        const text = await response.text();
        const isOurs = response.headers.get("Content-Type") === "application/json";
        tell("");
        if (response.ok) return JSON.parse(text);
        throw new Refusal(response.status, isOurs ? JSON.parse(text).error : response.statusText);
      }
    } catch (error) {
      if (error instanceof Refusal) throw error;
    } finally {
      clearTimeout(timer);
    }
    if (pause > 0.25) {
      tell(`The study ${busy ? "is busy" : "cannot be reached"}. Nothing is lost: trying again…`);
    }
    await sleep(pause * (0.5 + Math.random()));
  }
}
