/** Where each animal is at a moment, and how far through which cycle of poses. */

import { Reel, valueAt } from "#reel";

/**
 * @import { Track } from "#reel"
 * @import { Cycle, Figure, Run } from "#run"
 */

/** Seconds of the run in which one cycle gives way to the next. */
const FADE = 0.25;
/** After a longer step in time, an animal is shown as if it had long been doing what it does. */
const LONGEST_STEP = 1;

const fraction = (/** @type {number} */ x) => x - Math.floor(x);

export class Animal {
  /**
   * @param {Track} track
   * @param {number} species
   * @param {Figure} figure
   */
  constructor(track, species, figure) {
    this.track = track;
    this.id = track.id;
    this.species = species;
    this.figure = figure;
    /** From 0 to 1. It keeps neighbours out of step. */
    this.quirk = fraction(track.id * 0.6180339887);
    this.position = new THREE.Vector3();
    this.heading = 0;
    this.speed = 0;
    /** A flier's rise for each metre ahead. */
    this.climb = 0;
    this.scale = 1;
    this.fear = 0;
    this.action = "stand";
    this.flies = false;

    this.time = -Infinity;
    this.stride = this.quirk;
    this.cycle = figure.cycles[0];
    this.cycleSince = -Infinity;
    this.lastCycle = this.cycle;
  }

  get height() {
    return this.scale * this.figure.height;
  }

  get isAlive() {
    return this.action !== "dead";
  }

  /** The share of its pose that comes from `cycle`. The rest comes from `lastCycle`. */
  get fade() {
    return THREE.Math.smoothstep(this.time - this.cycleSince, 0, FADE);
  }

  /**
   * The number of its pose in one of its figure's cycles. A fraction is between two poses.
   * @param {Cycle} cycle
   */
  poseIn(cycle) {
    let phase = this.stride;
    if (cycle.once) phase = (this.time - this.cycleSince) / cycle.seconds;
    else if (cycle.speed === 0)
      phase = fraction(this.quirk + (this.time * (0.9 + 0.2 * this.quirk)) / cycle.seconds);
    return cycle.firstPose + Math.min(phase, 0.9999) * this.figure.steps;
  }

  /**
   * @param {number} time
   * @param {number} move
   * @param {number} travel in metres, since the last call
   */
  animate(time, move, travel) {
    const speed = this.speed / this.scale;
    let wanted = this.cycle;
    let leastGap = Infinity;
    for (const cycle of this.figure.cycles) {
      const gap = Math.abs(cycle.speed - speed);
      if (cycle.move === move && gap < leastGap) [wanted, leastGap] = [cycle, gap];
    }
    const jumped = time < this.time || time > this.time + LONGEST_STEP;
    this.time = time;
    if (jumped) {
      [this.cycle, this.cycleSince] = [wanted, -Infinity];
    } else if (wanted !== this.cycle && this.fade === 1) {
      [this.lastCycle, this.cycle, this.cycleSince] = [this.cycle, wanted, time];
    }
    // The stride follows the ground covered, so that feet do not slide.
    if (!jumped && this.cycle.speed > 0)
      this.stride = fraction(this.stride + travel / this.scale / this.cycle.stride);
  }
}

export class Herd {
  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    this.reel = new Reel(run.motion);
    this.values = this.reel.byName();
    this.end = this.reel.times.at(this.reel.times.length - 1);
    this.still = -1;
    /** @type {Animal[]} those that are in the world, by id */
    this.animals = [];

    const stills = run.species.map(() => 0);
    for (const track of this.reel.tracks)
      stills[this.speciesOf(track)] += track.last - track.first + 1;
    /** The species that is seen most. */
    this.mainSpecies = stills.indexOf(Math.max(...stills));
  }

  /** @param {Track} track */
  speciesOf(track) {
    return this.values.species.at(track.offset + track.first);
  }

  /** @param {number | null} id */
  find(id) {
    return this.animals.find((animal) => animal.id === id);
  }

  /** @param {number} time */
  moveTo(time) {
    const still = this.reel.stillAt(time);
    if (still.index !== this.still) this.admit(still.index);
    const { x, y, z, heading, speed, move, action, fear, scale } = this.values;
    for (const animal of this.animals) {
      const { track, position } = animal;
      const before = track.offset + still.index;
      const after = track.offset + Math.min(still.index + 1, track.last);
      const [east, north] = [valueAt(x, track, still), valueAt(y, track, still)];
      const travel = Math.hypot(east - position.x, north - position.y);
      position.set(east, north, valueAt(z, track, still));
      const turn = heading.at(after) - heading.at(before);
      animal.heading =
        heading.at(before) + still.share * Math.atan2(Math.sin(turn), Math.cos(turn));
      animal.speed = valueAt(speed, track, still);
      animal.scale = Math.max(valueAt(scale, track, still), scale.unit);
      animal.fear = valueAt(fear, track, still);
      animal.action = this.run.actions[action.at(before)];
      animal.flies = move.at(before) === this.run.flying;
      if (animal.flies) {
        const ahead = Math.hypot(x.at(after) - x.at(before), y.at(after) - y.at(before));
        const climb = (z.at(after) - z.at(before)) / (ahead + 0.1);
        animal.climb += 0.2 * (THREE.Math.clamp(climb, -0.6, 0.6) - animal.climb);
      }
      animal.animate(time, move.at(before), travel);
    }
  }

  /** @param {number} still */
  admit(still) {
    this.still = still;
    const known = new Map(this.animals.map((animal) => [animal.track, animal]));
    this.animals = this.reel.tracksIn(still).map((track) => {
      const species = this.speciesOf(track);
      const figure = /** @type {Figure} */ (this.run.species[species].figure);
      return known.get(track) ?? new Animal(track, species, figure);
    });
    this.animals.sort((a, b) => a.id - b.id);
  }
}
