/** The sky, the ground, and all that stands still on it. */

import { ORDER, addMesh, draped, filled } from "#look";
import { SCENT_SHADER, Scent } from "#scent";
import { addShadows } from "#shadows";
import { Terrain } from "#terrain";

/**
 * @import { Look } from "#look"
 * @import { Run, Setting, Surface } from "#run"
 */

// A cube about the eye, put just short of the far plane.
const SKY_VERTEX = `
void main() {
  place = position;
  vec4 clip = projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0);
  gl_Position = vec4(clip.xy, 0.999999 * clip.w, clip.w);
}`;

const SKY_FRAGMENT = `
void main() {
  vec3 way = normalize(place);
  float offSun = distance(way, toSun);
  vec3 glow = sun * (0.5 * exp(-5.0 * offSun) + 4.0 * (1.0 - smoothstep(0.018, 0.022, offSun)));
  gl_FragColor = vec4(mix(zenith, horizon, exp(-5.0 * max(way.z, 0.0))) + glow, 1.0);
}`;

const GROUND_VERTEX = `
attribute vec3 tint;

void main() {
  colour = tint * lightOn(normalize(normal));
  emit(position, 0.0);
}`;

const GROUND_FRAGMENT = `${SCENT_SHADER}
uniform vec4 extent;  // the middle of the ground, and half of its size

void main() {
  // Each grain fades before it is finer than a pixel, where it would shimmer.
  float metresPerPixel = length(fwidth(place.xy));
  float grain = 0.1 * noise(place.xy * 0.9) * (1.0 - smoothstep(0.3, 1.0, metresPerPixel)) +
                0.12 * noise(place.yx * 7.0) * (1.0 - smoothstep(0.04, 0.14, metresPerPixel));
  // From far enough away the haze would not hide its edge.
  float rim = smoothstep(0.6, 1.0, length((place.xy - extent.xy) / extent.zw));
  paint(mix(scented(colour * (1.0 + grain)), horizon, rim), 1.0);
}`;

const WATER_VERTEX = `
attribute vec3 tint;
varying float fromEdge;

void main() {
  colour = tint;
  fromEdge = normal.x;
  emit(position, 0.08);
}`;

const WATER_FRAGMENT = `
varying float fromEdge;

void main() {
  vec3 light = lightOn(vec3(0.0, 0.0, 1.0));
  float grazing = 1.0 - abs(normalize(place - cameraPosition).z);
  float ripple = noise(place.xy * vec2(0.8, 2.0) + 0.4 * time);
  vec3 bed = mix(vec3(0.36, 0.45, 0.38), colour, smoothstep(0.0, 2.0, fromEdge)) * light;
  vec3 water = mix(bed, zenith, 0.3 + 0.4 * pow(max(grazing, 0.0), 3.0) + 0.08 * ripple);
  vec3 mud = vec3(0.47, 0.41, 0.29) * light;
  paint(mix(mud, water, smoothstep(-0.2, 0.0, fromEdge)), smoothstep(-0.9, -0.4, fromEdge));
}`;

const SOLID_VERTEX = `
attribute vec3 tint;
varying vec2 texel;

void main() {
  colour = tint;
  texel = uv;
  emit((modelMatrix * vec4(position, 1.0)).xyz, 0.0);
}`;

const SOLID_FRAGMENT = `
uniform sampler2D picture;
varying vec2 texel;

void main() {
  vec4 own = vec4(colour, 1.0);
  vec3 facing = flatNormal(place);
#ifdef TEXTURED
  own = texture2D(picture, texel);
  if (own.a < 0.5) discard;
#endif
  paint(own.rgb * lightOn(facing), 1.0);
}`;

/** A long shadow is laid in pieces of at most this many metres, so that it follows the ground. */
const SHADOW_PIECE = 12;

export class Land {
  /**
   * @param {THREE.Scene} scene
   * @param {Run} run
   * @param {Look} look
   */
  constructor(scene, { setting, air, gates }, look) {
    this.terrain = new Terrain(setting.ground);
    this.scent = new Scent(air);
    const add = (
      /** @type {Surface} */ surface,
      /** @type {THREE.Material} */ material,
      /** @type {number} */ order,
    ) => addMesh(scene, filled(new THREE.BufferGeometry(), surface), material, order);

    const sky = look.material(SKY_VERTEX, SKY_FRAGMENT);
    addMesh(scene, new THREE.BoxBufferGeometry(2, 2, 2), sky, ORDER.sky);
    const extent = { value: this.terrain.extent() };
    const turf = look.material(GROUND_VERTEX, GROUND_FRAGMENT, { ...this.scent.uniforms, extent });
    add(setting.ground, turf, ORDER.ground);
    add(setting.water, draped(look.material(WATER_VERTEX, WATER_FRAGMENT)), ORDER.water);
    const solid = look.material(SOLID_VERTEX, SOLID_FRAGMENT);
    add(setting.props, solid, ORDER.solids);
    this.gates = gates.map(({ changes, mesh }) => ({
      changes,
      mesh: add(mesh, solid, ORDER.solids),
    }));
    this.addScenery(scene, setting, look);
    this.addShadows(scene, setting, look);
    this.addRings(scene, setting);
  }

  /** @param {number} time */
  update(time) {
    this.scent.update(time);
    for (const { changes, mesh } of this.gates)
      mesh.visible = changes.filter((change) => change <= time + 1e-3).length % 2 === 1;
  }

  /**
   * @param {THREE.Scene} scene
   * @param {Setting} setting
   * @param {Look} look
   */
  addScenery(scene, { scenery }, look) {
    for (const { mesh, places } of scenery) {
      const geometry = filled(new THREE.BufferGeometry(), mesh);
      const materials = look.materialsOf(mesh, SOLID_VERTEX, SOLID_FRAGMENT);
      for (const { at, turn, scale } of places) {
        const placed = addMesh(scene, geometry, materials, ORDER.solids);
        placed.position.fromArray(at);
        placed.quaternion.fromArray(turn);
        placed.scale.setScalar(scale);
      }
    }
  }

  /**
   * @param {THREE.Scene} scene
   * @param {Setting} setting
   * @param {Look} look
   */
  addShadows(scene, { casters }, look) {
    const pieces = [];
    for (let start = 0; start < casters.length; start += 7) {
      const caster = Array.from({ length: 7 }, (_, i) => casters.at(start + i));
      const [from, to] = [0, 3].map((i) => new THREE.Vector3().fromArray(caster, i));
      const count = Math.ceil(Math.min(from.distanceTo(to) / SHADOW_PIECE + 0.01, 40));
      const end = (/** @type {number} */ piece) => {
        const { x, y, z } = from.clone().lerp(to, piece / count);
        return [x, y, this.terrain.at(x, y).height, z];
      };
      const { slopeX, slopeY } = this.terrain.at(from.x, from.y);
      for (let piece = 0; piece < count; piece++)
        pieces.push([...end(piece), ...end(piece + 1), caster[6], slopeX, slopeY, 0]);
    }
    const shadows = addShadows(scene, look, pieces.length);
    for (const piece of pieces) shadows.add(piece);
    shadows.finish();
  }

  /**
   * @param {THREE.Scene} scene
   * @param {Setting} setting
   */
  addRings(scene, { rings }) {
    for (const { x, y, radius } of rings) {
      const geometry = new THREE.RingBufferGeometry(0.98 * radius, 1.02 * radius, 64);
      geometry.translate(x, y, 0);
      const { position } = geometry.attributes;
      for (let i = 0; i < position.count; i++)
        position.setZ(i, this.terrain.at(position.getX(i), position.getY(i)).height + 0.06);
      addMesh(scene, geometry, new THREE.MeshBasicMaterial(), ORDER.water);
    }
  }
}
