import { placeIn } from "#numbers";

/** @import { Surface } from "#run" */

/** The height of the ground as it is drawn. */
export class Terrain {
  /** @param {Surface} ground */
  constructor({ positions }) {
    const count = positions.length / 3;
    let columns = 1;
    while (columns < count && positions.at(columns) > positions.at(columns - 1)) columns++;
    this.xs = Float32Array.from({ length: columns }, (_, i) => positions.at(i));
    this.ys = Float32Array.from({ length: count / columns }, (_, i) =>
      positions.at(count + i * columns),
    );
    this.heights = Float32Array.from({ length: count }, (_, i) => positions.at(2 * count + i));
  }

  /** Its middle, and half of its width and depth. */
  extent() {
    const [x, y] = [this.xs, this.ys].map((lines) => (lines[lines.length - 1] - lines[0]) / 2);
    return new THREE.Vector4(this.xs[0] + x, this.ys[0] + y, x, y);
  }

  /**
   * The height at a place, and the ground's rise for each metre east and north.
   * @param {number} x
   * @param {number} y
   */
  at(x, y) {
    const { xs, ys, heights } = this;
    const east = placeIn(xs, Math.min(x, xs[xs.length - 1] - 0.01));
    const north = placeIn(ys, Math.min(y, ys[ys.length - 1] - 0.01));
    const southWest = north.index * xs.length + east.index;
    const northWest = southWest + xs.length;
    const southRise = heights[southWest + 1] - heights[southWest];
    const northRise = heights[northWest + 1] - heights[northWest];
    const south = heights[southWest] + southRise * east.share;
    const climb = heights[northWest] + northRise * east.share - south;
    return {
      height: south + climb * north.share,
      slopeX:
        (southRise + (northRise - southRise) * north.share) / (xs[east.index + 1] - xs[east.index]),
      slopeY: climb / (ys[north.index + 1] - ys[north.index]),
    };
  }
}
