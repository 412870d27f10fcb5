import { element, svgElement } from "#dom";

/**
 * @import { Numbers } from "#numbers"
 * @import { Reel, Track } from "#reel"
 */

const WIDTH = 300;
const HEIGHT = 30;

/** One value of one animal against time, with a line at the present moment. */
export class Plot {
  /**
   * @param {{title: string, colour: string, unit?: string}} about
   * @param {{reel: Reel, tracks: Track[], values: Numbers}} series
   * @param {[number, number]} span the first and last times
   */
  constructor({ title, colour, unit }, { reel, tracks, values }, span) {
    this.span = span;
    // Each column keeps its value of greatest size, so that a short fright in a long run still shows.
    /** @type {number[]} */
    const columns = [];
    for (const { first, last, offset } of tracks) {
      for (let still = first; still <= last; still++) {
        const [x, value] = [Math.round(this.xOf(reel.times.at(still))), values.at(offset + still)];
        if (!(Math.abs(columns[x]) >= Math.abs(value))) columns[x] = value;
      }
    }
    const low = columns.reduce((least, value) => Math.min(least, value), 0);
    const high = columns.reduce((most, value) => Math.max(most, value), 1);
    const yOf = (/** @type {number} */ value) =>
      (HEIGHT - 1 - ((HEIGHT - 3) * (value - low)) / (high - low)).toFixed(1);
    const points = columns.flatMap((value, x) => [`L${x} ${yOf(value)}`]);
    const start = Math.max(columns.findIndex(Number.isFinite), 0);
    const outline = `M${start} ${yOf(0)}${points.join("")}V${yOf(0)}`;

    this.cursor = svgElement("path", { stroke: "white" });
    const picture = svgElement("svg", {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": `A plot against time. ${title}`,
    });
    picture.append(svgElement("path", { d: outline, stroke: colour, fill: colour }), this.cursor);
    const range = `${Number(low.toFixed(1))} to ${Number(high.toFixed(1))}${unit ? " " + unit : ""}`;
    this.node = element(
      "div",
      element("p", element("span", title), element("span", range)),
      picture,
    );
  }

  /** @param {number} time */
  xOf(time) {
    const [from, to] = this.span;
    return to > from ? WIDTH * THREE.Math.clamp((time - from) / (to - from), 0, 1) : 0;
  }

  /** @param {number} time */
  update(time) {
    this.cursor.setAttribute("d", `M${this.xOf(time).toFixed(1)} 0V${HEIGHT}`);
  }
}
