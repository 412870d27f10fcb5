import { Instances, ORDER, addMesh, draped } from "#look";

/** @import { Look } from "#look" */

const VERTEX = `
attribute vec4 from, to;  // a place on the ground, and how far above it the caster is
attribute vec4 size;      // the radius, and the ground's slope
varying vec3 within;      // in radii: along it and across it, and its length

void main() {
  vec2 thrown = -toSun.xy / max(toSun.z, 0.45);
  vec2 start = from.xy + thrown * from.w;
  vec2 way = to.xy + thrown * to.w - start;
  vec2 along = normalize(way + vec2(1e-5, 0.0));
  float radii = length(way) / size.x;
  within = vec3(position.x < 0.0 ? -1.0 : radii + 1.0, position.y, radii);
  vec2 corner = start + (along * within.x + vec2(-along.y, along.x) * within.y) * size.x;
  vec3 foot = position.x < 0.0 ? from.xyz : to.xyz;
  emit(vec3(corner, foot.z + dot(corner - foot.xy, size.yz)), 0.05);
}`;

const FRAGMENT = `
varying vec3 within;

void main() {
  float beyond = length(vec2(within.x - clamp(within.x, 0.0, within.z), within.y));
  paint(vec3(0.03, 0.07, 0.08), (0.2 + 0.35 * min(sun.g, 0.6)) * (1.0 - smoothstep(0.4, 1.0, beyond)));
}`;

/**
 * Soft shadows on the ground, each of a ball swept along a line. An instance is `from`, `to` and
 * `size`, as the shader has them.
 * @param {THREE.Object3D} parent
 * @param {Look} look
 * @param {number} most
 */
export function addShadows(parent, look, most) {
  const geometry = new THREE.InstancedBufferGeometry();
  const corners = Float32Array.of(-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0);
  geometry.setAttribute("position", new THREE.BufferAttribute(corners, 3));
  geometry.setIndex([0, 1, 2, 0, 2, 3]);
  addMesh(parent, geometry, draped(look.material(VERTEX, FRAGMENT)), ORDER.shadows);
  return new Instances(geometry, ["from", "to", "size"], most);
}
