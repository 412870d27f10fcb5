/** Keeps a subject in the picture, while the watcher turns, zooms and moves about it. */

/**
 * @import { Animal, Herd } from "#herd"
 * @import { Terrain } from "#terrain"
 * @typedef {{centre: THREE.Vector3, radius: number}} Subject a ball that should fill the picture
 */

/** Seconds in which the camera goes most of the way to a new subject. */
const EASING = 0.6;
/** A hunter this many metres from the herd's edge is framed with it. */
const HUNTER_REACH = 30;

/**
 * Most of those that do not hunt, leaving out stragglers, and any hunter that is near.
 * @param {Herd} herd
 * @returns {Subject | undefined}
 */
export function herdSubject({ animals, run }) {
  const living = animals.filter((animal) => animal.isAlive);
  const flock = living.filter((animal) => !run.species[animal.species].hunts);
  const members = flock.length > 2 ? flock : living;
  if (members.length === 0) return undefined;
  const centre = new THREE.Vector3();
  for (const { position } of members) centre.addScaledVector(position, 1 / members.length);
  const distances = Float32Array.from(members, ({ position }) => position.distanceTo(centre));
  const spread = distances.sort()[Math.floor(0.9 * members.length)];
  let radius = Math.max(spread, 5 * members[0].height);
  for (const { species, position } of living) {
    if (!run.species[species].hunts) continue;
    // Its pull fades with distance, so that the picture does not jump as it comes and goes.
    const distance = position.distanceTo(centre);
    const pull = 1 - THREE.Math.smoothstep(distance - spread, HUNTER_REACH / 3, HUNTER_REACH);
    radius = Math.max(radius, distance * pull);
  }
  return { centre, radius };
}

/**
 * @param {Animal} animal
 * @returns {Subject}
 */
export function animalSubject({ position, height }) {
  return { centre: position.clone().setZ(position.z + height / 2), radius: 5 * height };
}

export class Camera {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Terrain} terrain
   */
  constructor(canvas, terrain) {
    this.terrain = terrain;
    this.lens = new THREE.PerspectiveCamera(40);
    this.lens.up.set(0, 0, 1);
    this.lens.position.set(0.25, -1, canvas.clientHeight > canvas.clientWidth ? 0.85 : 0.6);
    // @ts-expect-error The types of three.js leave out its examples.
    this.orbit = new THREE.OrbitControls(this.lens, canvas);
    Object.assign(this.orbit, { enableKeys: false, minPolarAngle: 0.05, maxPolarAngle: 1.52 });
    Object.assign(this.orbit, { minDistance: 0.3, maxDistance: 80000, rotateSpeed: 0.6 });
    /** @type {THREE.Vector3} */
    this.target = this.orbit.target;
    // What the subject alone would make of the target and the distance. The watcher adds the rest.
    this.anchor = this.target.clone();
    this.reach = this.distance;
    /** @type {THREE.Vector3 | null} */
    this.lastCentre = null;
  }

  get distance() {
    return this.lens.position.distanceTo(this.target);
  }

  /** Forgets how the watcher has zoomed and moved, and glides from here to the next subject. */
  retarget() {
    this.anchor.copy(this.target);
    this.reach = this.distance;
    this.lastCentre = null;
  }

  /**
   * @param {Subject} subject
   * @param {number} seconds since the last call; Infinity jumps there
   * @param {boolean} isSteady it moves smoothly, so the camera can keep up with no lag
   */
  follow({ centre, radius }, seconds, isSteady) {
    const share = 1 - Math.exp(-seconds / EASING);
    const shift = centre.clone().sub(isSteady ? (this.lastCentre ?? centre) : centre);
    shift.addScaledVector(centre.clone().sub(this.anchor).sub(shift), share);
    this.lastCentre = centre;
    this.anchor.add(shift);
    this.shift(shift);

    // The ground is seen aslant, so a wide picture has room for more than its height.
    const halfView = Math.tan(THREE.Math.degToRad(this.lens.fov / 2));
    const wanted = (1.15 * radius) / (halfView * Math.min(this.lens.aspect, 1.2));
    const ratio = (wanted / this.reach) ** share;
    this.reach *= ratio;
    this.zoom(ratio);
  }

  /** @param {THREE.Vector3} shift */
  shift(shift) {
    this.target.add(shift);
    this.lens.position.add(shift);
  }

  /** @param {number} ratio of the new distance to the old */
  zoom(ratio) {
    this.lens.position.sub(this.target).multiplyScalar(ratio).add(this.target);
  }

  /**
   * @param {number} round radians
   * @param {number} up
   */
  turn(round, up) {
    const azimuth = this.orbit.getAzimuthalAngle() + round;
    const polar = THREE.Math.clamp(this.orbit.getPolarAngle() - up, 0.05, 1.52);
    const out = Math.sin(polar);
    const way = new THREE.Vector3(
      out * Math.sin(azimuth),
      -out * Math.cos(azimuth),
      Math.cos(polar),
    );
    this.lens.position.copy(way.multiplyScalar(this.distance).add(this.target));
    this.orbit.update();
  }

  /**
   * Moves over the ground, by shares of the distance to the target.
   * @param {number} right
   * @param {number} ahead
   */
  pan(right, ahead) {
    const way = new THREE.Vector3(right, ahead, 0).multiplyScalar(this.distance);
    this.shift(way.applyAxisAngle(this.lens.up, this.orbit.getAzimuthalAngle()));
  }

  /** Makes the lens ready to draw with. */
  finish() {
    const { lens } = this;
    this.orbit.update();
    const floor = this.terrain.at(lens.position.x, lens.position.y).height + 0.3;
    if (lens.position.z < floor) {
      lens.position.z = floor;
      lens.lookAt(this.target);
    }
    [lens.near, lens.far] = [this.distance / 30, 6000 + 10 * this.distance];
    lens.updateProjectionMatrix();
    lens.updateMatrixWorld();
  }
}
