/** The scent on the ground, as two maps that one fades into the other. */

import { placeIn } from "#numbers";

/** @import { Air } from "#run" */

export const ODOURS = ["fear", "anger", "joy"];

/** For a fragment shader. A line marks where a nose can just smell each odour. */
export const SCENT_SHADER = `
uniform sampler2D scentBefore, scentAfter;
uniform vec4 latticeBefore, latticeAfter;  // the south-west corner, and 1 / the size
uniform vec3 scentColours[3];
uniform vec3 scentScale;  // the faintest, the range, and the share of the later map

vec3 levelsIn(sampler2D map, vec4 lattice) {
  vec2 within = (place.xy - lattice.xy) * lattice.zw;
  return texture2D(map, within).rgb * float(within == clamp(within, 0.0, 1.0));
}

vec3 scented(vec3 ground) {
  vec3 levels = mix(levelsIn(scentBefore, latticeBefore), levelsIn(scentAfter, latticeAfter),
                    scentScale.z);
  vec3 decades = scentScale.x + scentScale.y * levels;
  vec3 edge = 1.0 - smoothstep(0.4, 1.6, abs(decades) / clamp(fwidth(decades), 1e-5, 0.5));
  vec3 fill = 0.1 * smoothstep(-1.0, 0.0, decades) + 0.45 * smoothstep(-0.6, 3.2, decades);
  vec3 cover = max(0.9 * edge, fill);
  for (int odour = 2; odour >= 0; --odour) ground = mix(ground, scentColours[odour], cover[odour]);
  return ground;
}
`;

export class Scent {
  /** @param {Air} air */
  constructor(air) {
    this.air = air;
    this.points = air.decades.length / ODOURS.length;
    this.maps = [];
    for (let i = 0, start = 0; i < air.times.length; i++) {
      const [x, y, step, columns, rows] = [0, 1, 2, 3, 4].map((k) => air.lattices.at(5 * i + k));
      this.maps.push({ x, y, step, columns, rows, start });
      start += columns * rows;
    }
    /** @type {Record<string, THREE.IUniform>} */
    this.uniforms = {
      scentBefore: { value: null },
      scentAfter: { value: null },
      latticeBefore: { value: new THREE.Vector4() },
      latticeAfter: { value: new THREE.Vector4() },
      scentColours: { value: air.colours.map((code) => new THREE.Color(code)) },
      scentScale: { value: new THREE.Vector3(air.faintest, air.strongest - air.faintest, 0) },
    };
    this.shown = -1;
  }

  /**
   * Whether an odour can be smelt anywhere, at any time.
   * @param {number} odour
   */
  has(odour) {
    const { units } = this.air.decades;
    return units.subarray(odour * this.points, (odour + 1) * this.points).some((one) => one > 0);
  }

  /** @param {number} time */
  update(time) {
    if (this.maps.length === 0) return;
    const { index, share } = placeIn(this.air.times, time);
    this.uniforms.scentScale.value.z = share;
    if (index === this.shown) return;
    this.shown = index;
    this.load("Before", index);
    this.load("After", Math.min(index + 1, this.maps.length - 1));
  }

  /**
   * @param {string} which
   * @param {number} index
   */
  load(which, index) {
    const { decades, faintest, strongest } = this.air;
    const { x, y, step, columns, rows, start } = this.maps[index];
    const [width, height] = [Math.max(columns, 1), Math.max(rows, 1)];
    const levels = new Uint8Array(4 * width * height);
    for (let odour = 0; odour < ODOURS.length; odour++) {
      for (let i = 0; i < columns * rows; i++) {
        const above = decades.at(odour * this.points + start + i) - faintest;
        levels[4 * i + odour] = Math.round((255 * above) / (strongest - faintest));
      }
    }
    const texture = new THREE.DataTexture(levels, width, height);
    texture.magFilter = texture.minFilter = THREE.LinearFilter;
    this.uniforms["scent" + which].value?.dispose();
    this.uniforms["scent" + which].value = texture;
    // A point of the lattice is the middle of a texel.
    const lattice = this.uniforms["lattice" + which].value;
    lattice.set(x - step / 2, y - step / 2, 1 / (step * width), 1 / (step * height));
  }
}
