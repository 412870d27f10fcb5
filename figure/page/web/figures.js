/** Draws the animals: one instanced mesh for each species and level of detail. */

import { Instances, ORDER, addMesh, filled } from "#look";
import { addShadows } from "#shadows";

/**
 * @import { Animal, Herd } from "#herd"
 * @import { Look } from "#look"
 * @import { Figure, Run } from "#run"
 * @import { Terrain } from "#terrain"
 */

const VERTEX = `
attribute vec3 tint;
attribute float joint;
attribute vec4 stand;  // where, and the scale
attribute vec4 turn;   // the heading's cosine and sine, and the slope east and north
attribute vec4 poses;  // two poses, the share of the second, and the fear
uniform highp sampler2D joints;  // a row for each pose, with a rotation and a translation for each joint
varying vec3 offset;
varying vec3 coat;  // a place in the texture, and the fear

vec3 inPose(int pose) {
  vec4 q = texelFetch(joints, ivec2(2 * int(joint), pose), 0);
  vec3 shift = texelFetch(joints, ivec2(2 * int(joint) + 1, pose), 0).xyz;
  return position + 2.0 * cross(q.xyz, cross(q.xyz, position) + q.w * position) + shift;
}

vec3 between(float pose) { return mix(inPose(int(pose)), inPose(int(pose) + 1), fract(pose)); }

void main() {
  offset = between(poses.y);
  if (poses.z < 1.0) offset = mix(between(poses.x), offset, poses.z);
  offset.xy = mat2(turn.xy, -turn.y, turn.x) * offset.xy;
  offset.z += dot(offset.xy, turn.zw);
  offset *= stand.w;
  colour = tint;
  coat = vec3(uv, poses.w);
  emit(stand.xyz + offset, 0.0);
}`;

const FRAGMENT = `
uniform sampler2D picture;
uniform vec3 fearColour;
varying vec3 offset;
varying vec3 coat;

void main() {
  vec3 facing = flatNormal(offset);
  vec4 own = vec4(colour, 1.0);
  // Dark parts take less of the tint, so that a frightened sheep keeps its face.
  float lightness = min(1.6 * own.g, 1.0);
#ifdef TEXTURED
  own = texture2D(picture, coat.xy);
  if (own.a < 0.5) discard;
  lightness = 0.4 + 0.6 * min(1.6 * own.g, 1.0);
#endif
  // Light wraps a little way round fur and wool.
  vec3 light = ambient * (1.0 + 0.14 * facing.z) + 0.9 * sun * max(0.8 * dot(facing, toSun) + 0.2, 0.0);
  paint(mix(own.rgb, fearColour * lightness, coat.z) * light, 1.0);
}`;

/** An animal earns a finer detail by its height in pixels, for as long as the triangles last. */
const ALLOWANCES = [
  { leastPixels: 20, triangles: 120000 },
  { leastPixels: 6.5, triangles: 250000 },
];
/** An animal that would be lower than this is drawn larger than life. */
const LEAST_PIXELS = 4;

/** @param {Figure} figure */
function poseTable({ joints }) {
  const poses = joints[0].translations.length / 3;
  const table = new Float32Array(8 * joints.length * poses);
  joints.forEach((joint, number) => {
    const [rotations, translations] = [joint.rotations.vectors(4), joint.translations.vectors(3)];
    for (let pose = 0; pose < poses; pose++) {
      const start = 8 * (pose * joints.length + number);
      table.set(rotations.subarray(4 * pose, 4 * pose + 4), start);
      table.set(translations.subarray(3 * pose, 3 * pose + 3), start + 4);
    }
  });
  return new THREE.DataTexture(table, 2 * joints.length, poses, THREE.RGBAFormat, THREE.FloatType);
}

export class Figures {
  /**
   * @param {THREE.Scene} scene
   * @param {Run} run
   * @param {Look} look
   * @param {Herd} herd
   * @param {Terrain} terrain
   */
  constructor(scene, run, look, herd, terrain) {
    this.herd = herd;
    this.terrain = terrain;
    const most = herd.reel.mostAtOnce();
    this.shadows = addShadows(scene, look, most);
    const fearColour = { value: new THREE.Color(run.fearColour) };
    this.kinds = run.species.map(({ figure }) => {
      const uniforms = { fearColour, joints: { value: figure && poseTable(figure) } };
      const bounds = new THREE.Box3().setFromArray(figure?.details[0].positions.vectors(3) ?? []);
      const details = (figure?.details ?? []).map((mesh) => {
        const geometry = filled(new THREE.InstancedBufferGeometry(), mesh);
        addMesh(scene, geometry, look.materialsOf(mesh, VERTEX, FRAGMENT, uniforms), ORDER.solids);
        const instances = new Instances(geometry, ["stand", "turn", "poses"], most);
        return { instances, triangles: mesh.corners.length / 3 };
      });
      return { details, size: bounds.getSize(new THREE.Vector3()) };
    });
  }

  /**
   * @param {THREE.PerspectiveCamera} camera
   * @param {number} height of the picture, in pixels
   */
  update(camera, height) {
    const focal = (camera.projectionMatrix.elements[5] * height) / 2;
    const frustum = new THREE.Frustum().setFromMatrix(
      camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse),
    );
    const room = new THREE.Sphere();
    const seen = this.herd.animals
      .filter((animal) => frustum.intersectsSphere(room.set(animal.position, 3 * animal.height)))
      .map((animal) => {
        const distance = Math.max(animal.position.distanceTo(camera.position), animal.height);
        return { animal, pixels: (focal * animal.height) / distance };
      })
      .sort((a, b) => b.pixels - a.pixels);

    let [detail, spent] = [0, 0];
    for (const { animal, pixels } of seen) {
      const isOver = () =>
        pixels < ALLOWANCES[detail].leastPixels || spent >= ALLOWANCES[detail].triangles;
      while (detail < ALLOWANCES.length && isOver()) [detail, spent] = [detail + 1, 0];
      spent += this.draw(animal, detail, animal.scale * Math.max(LEAST_PIXELS / pixels, 1));
    }
    this.shadows.finish();
    for (const { details } of this.kinds) details.forEach(({ instances }) => instances.finish());
  }

  /**
   * Returns how many triangles it took.
   * @param {Animal} animal
   * @param {number} detail
   * @param {number} scale
   */
  draw(animal, detail, scale) {
    const { details, size } = this.kinds[animal.species];
    const { x, y, z } = animal.position;
    const [cos, sin] = [Math.cos(animal.heading), Math.sin(animal.heading)];
    const { height, slopeX, slopeY } = this.terrain.at(x, y);
    const slope = animal.flies ? [cos * animal.climb, sin * animal.climb] : [slopeX, slopeY];
    const fear = animal.isAlive ? THREE.Math.clamp(animal.fear, 0, 1) : 0;
    const poses = [animal.poseIn(animal.lastCycle), animal.poseIn(animal.cycle), animal.fade];
    details[detail].instances.add([x, y, z, scale, cos, sin, ...slope, ...poses, fear]);

    const radius = 0.75 * scale * Math.min(size.x, size.y);
    const reach = Math.max(0.5 * scale * size.x - radius, 0);
    const above = (animal.cycle.planted ? 0.3 : 0.1) * scale * size.z;
    const end = (/** @type {number} */ along) => {
      const [east, north] = [along * cos, along * sin];
      return [x + east, y + north, height + east * slopeX + north * slopeY, above];
    };
    this.shadows.add([...end(-reach), ...end(reach), radius, slopeX, slopeY, 0]);
    return details[detail].triangles;
  }
}
