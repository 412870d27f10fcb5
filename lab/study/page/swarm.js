import { make } from "./dom.js";
import { ask, sleep } from "./server.js";
import { drawSky } from "./sky.js";

/**
 * @typedef {object} Flight
 * @property {number} frameSeconds
 * @property {number[]} box its width, depth and height in metres
 * @property {number[][]} frames x, y and z in millimetres and heading in degrees, for each flier
 */

/** Frames to keep in hand. More would ride out a worse network, but make the sliders lag. */
const reserveSeconds = 0.3;
const trailFrames = 8;

/**
 * Plays a swarm that flies on the server, for as long as the result is on the page.
 * @param {() => object} request says who is watching, and where the sliders are
 * @param {() => void} onFlight
 * @param {(error: unknown) => void} onRefusal
 */
export function swarm(request, onFlight, onRefusal) {
  const canvas = make("canvas", {
    width: 400,
    height: 300,
    role: "img",
    ariaLabel: "A swarm in flight",
  });
  /** @type {Flight} */
  let flight = { frameSeconds: 1, box: [], frames: [] };
  let playhead = 0; // in frames
  let drawnAt = 0;
  let paused = false;

  const button = make("button", { type: "button", className: "quiet" }, "Pause");
  button.onclick = () => {
    paused = !paused;
    button.textContent = paused ? "Fly on" : "Pause";
  };

  /** @param {number} now in milliseconds */
  function draw(now) {
    if (!canvas.isConnected) return;
    requestAnimationFrame(draw);
    const elapsed = paused ? 0 : (now - drawnAt) / 1000;
    drawnAt = now;
    if (flight.frames.length < 2) return;
    playhead = Math.min(playhead + elapsed / flight.frameSeconds, flight.frames.length - 1.001);
    playhead -= flight.frames.splice(0, Math.floor(playhead) - trailFrames).length;
    drawSky(canvas, flight, playhead, paused ? 0 : now / 1000);
  }

  async function fetchFrames() {
    while (canvas.isConnected) {
      if ((flight.frames.length - 1 - playhead) * flight.frameSeconds > reserveSeconds) {
        await sleep(0.03);
        continue;
      }
      /** @type {Flight} */
      const more = await ask("swarm", request());
      flight = { ...more, frames: [...flight.frames, ...more.frames] };
      onFlight();
    }
  }

  requestAnimationFrame((now) => {
    draw(now);
    fetchFrames().catch((error) => canvas.isConnected && onRefusal(error));
  });
  return make(
    "div",
    { className: "stage live" },
    make("div", { className: "screen" }, canvas, button),
  );
}
