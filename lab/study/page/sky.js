// Draws a swarm over a meadow, in perspective, from the south of its box. The fliers are larger
// than life, and look the same in every mood, so that only their motion tells.

/**
 * @typedef {{ x: number, y: number, scale: number }} Spot pixels, and pixels to a metre there
 * @typedef {(x: number, y: number, z: number) => Spot} Lens
 */

/** @param {HTMLCanvasElement} canvas @param {number[]} box @returns {Lens} */
function lensFor({ width, height }, [boxWidth, boxDepth, boxHeight]) {
  const distance = 1.3 * Math.max(boxWidth, boxHeight); // to the box's near side
  const eye = 0.55 * boxHeight;
  const focal = 0.96 * distance * Math.min(width / boxWidth, height / boxHeight);
  return (x, y, z) => {
    const scale = focal / Math.max(distance + boxDepth / 2 + y, distance / 4);
    return { x: width / 2 + x * scale, y: 0.45 * height + (eye - z) * scale, scale };
  };
}

/** @param {CanvasRenderingContext2D} pen @param {number} horizon */
function drawMeadow(pen, horizon) {
  const { width, height } = pen.canvas;
  /** @param {number} top @param {number} bottom @param {string} above @param {string} below */
  const band = (top, bottom, above, below) => {
    pen.fillStyle = pen.createLinearGradient(0, top, 0, bottom);
    pen.fillStyle.addColorStop(0, above);
    pen.fillStyle.addColorStop(1, below);
    pen.fillRect(0, top, width, bottom - top);
  };
  band(0, horizon + 1, "#8fbdea", "#e4eff5");
  for (const [colour, rise, phase] of /** @type {const} */ ([
    ["#c6dbd2", 0.05, 1],
    ["#b9d3b4", 0.025, 4],
  ])) {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.moveTo(0, horizon + 1);
    for (let along = 0; along <= 64; ++along) {
      const hill = 1 + 0.6 * Math.sin(along / 7 + phase) + 0.25 * Math.sin(along / 3 + 2 * phase);
      pen.lineTo((width * along) / 64, horizon - rise * height * hill);
    }
    pen.lineTo(width, horizon + 1);
    pen.fill();
  }
  band(horizon, height, "#bcd6a6", "#79ab5a");
}

/**
 * @param {CanvasRenderingContext2D} pen @param {string} colour
 * @param {number} x @param {number} y @param {number} across @param {number} up
 */
function oval(pen, colour, x, y, across, up, tilt = 0) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.ellipse(x, y, across, up, tilt, 0, 2 * Math.PI);
  pen.fill();
}

/**
 * @param {CanvasRenderingContext2D} pen @param {Spot} spot @param {number} size in pixels
 * @param {number} east how far it faces to the right, from -1 to 1
 * @param {number} beat where its wings are, from -1 to 1
 */
function drawBee(pen, { x, y }, size, east, beat) {
  const long = 0.7 + 0.4 * Math.abs(east);
  pen.setTransform(size, 0, 0, size, x, y);
  for (const side of [-1, 1]) {
    oval(pen, "#ffffffd0", 0.4 * side, -0.85, 0.32, 0.7, side * (0.55 + 0.35 * beat));
  }
  oval(pen, "#2a2118", 0, 0, long + 0.1, 0.75);
  oval(pen, "#f5b81c", 0, 0, long, 0.64);
  oval(pen, "#2a2118", -0.2 * east, 0, 0.17, 0.68);
  oval(pen, "#2a2118", east * long, -0.05, 0.42, 0.45);
  pen.resetTransform();
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./swarm.js").Flight} flight
 * @param {number} playhead between two of its frames
 * @param {number} seconds for the wings
 */
export function drawSky(canvas, { box, frames }, playhead, seconds) {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const density = Math.min(window.devicePixelRatio, 2);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.round(side * density),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const lens = lensFor(canvas, box);
  drawMeadow(pen, lens(0, 1e9, 0).y);

  const last = Math.floor(playhead);
  const [before, after] = [frames[last], frames[last + 1]];
  /** @param {number} i */
  const metres = (i) => (before[i] + (after[i] - before[i]) * (playhead - last)) / 1000;
  const size = Math.max(box[0], box[2]) / 70;
  const fliers = [];
  for (let i = 0; i < before.length; i += 4) {
    const shadow = lens(metres(i), metres(i + 1), 0);
    oval(pen, "#1d3a1a30", shadow.x, shadow.y, size * shadow.scale, (size * shadow.scale) / 3);
    fliers.push({ i, spot: lens(metres(i), metres(i + 1), metres(i + 2)) });
  }

  pen.strokeStyle = "#2a211838";
  pen.lineWidth = density;
  pen.beginPath();
  for (const { i, spot } of fliers) {
    pen.moveTo(spot.x, spot.y);
    for (let back = last; back >= 0; --back) {
      const { x, y } = lens(
        frames[back][i] / 1000,
        frames[back][i + 1] / 1000,
        frames[back][i + 2] / 1000,
      );
      pen.lineTo(x, y);
    }
  }
  pen.stroke();

  for (const { i, spot } of fliers.sort((one, other) => one.spot.scale - other.spot.scale)) {
    const east = Math.cos((after[i + 3] * Math.PI) / 180);
    drawBee(pen, spot, size * spot.scale, east, Math.sin(70 * seconds + i));
  }
}
