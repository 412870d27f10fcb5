/** What the watcher has chosen: the moment, the speed, an animal, and what the camera follows. */

import { animalSubject, herdSubject } from "#camera";

/**
 * @import { Herd } from "#herd"
 * @import { Stage } from "#stage"
 * @typedef {"herd" | "animal" | "field" | "still"} Following
 */

const SPEEDS = [0.25, 0.5, 1, 2, 4, 10, 30, 100, 300, 1e3, 3e3, 1e4, 3e4, 1e5, 3e5, 1e6];
/** A run starts at the slowest speed, from its own up, that shows it all in this many seconds. */
const PATIENCE = 600;
/** An event is shown from this many seconds of watching before it. */
const LEAD_IN = 1.5;

export class Player {
  /**
   * @param {Herd} herd
   * @param {Stage} stage
   */
  constructor(herd, stage) {
    this.herd = herd;
    this.stage = stage;
    this.time = 0;
    this.isPlaying = true;
    /** The watcher has hold of the timeline. */
    this.isHeld = false;
    this.speeds = SPEEDS.filter((speed) => speed <= Math.max(herd.end / 5, 4));
    this.speed = this.speeds.find((speed) => speed >= Math.max(herd.end / PATIENCE, 1)) ?? 1;
    /** @type {number | null} an animal's id */
    this.chosen = null;
    /** @type {Following} */
    this.following = "herd";
    this.hasJumped = true;
    herd.moveTo(0);
  }

  /** @param {number} seconds of the watcher's time, since the last call */
  advance(seconds) {
    if (this.isPlaying && !this.isHeld) {
      this.time = Math.min(this.time + seconds * this.speed, this.herd.end);
      this.isPlaying = this.time < this.herd.end;
      this.herd.moveTo(this.time);
    }
    this.stage.fitCanvas();
    const subject = this.subject();
    if (subject) {
      const haste = this.isPlaying ? Math.min(Math.max(this.speed, 1), 6) : 1;
      const easing = this.hasJumped ? Infinity : seconds * haste;
      this.stage.camera.follow(subject, easing, this.following === "animal");
    }
    this.hasJumped &&= !subject;
    this.stage.draw(this.time, seconds);
  }

  subject() {
    if (this.following === "still") return undefined;
    if (this.following === "field") {
      const [west, south, east, north] = this.herd.run.setting.field;
      const [x, y] = [(west + east) / 2, (south + north) / 2];
      const centre = new THREE.Vector3(x, y, this.stage.land.terrain.at(x, y).height);
      return { centre, radius: Math.hypot(east - west, north - south) / 2.4 };
    }
    const animal = this.following === "animal" && this.herd.find(this.chosen);
    return animal ? animalSubject(animal) : herdSubject(this.herd);
  }

  /** @param {number} time */
  seek(time) {
    this.time = THREE.Math.clamp(time, 0, this.herd.end);
    this.hasJumped = true;
    this.herd.moveTo(this.time);
  }

  /** @param {number} steps of a fiftieth of the run */
  skip(steps) {
    this.seek(this.time + (steps * this.herd.end) / 50);
  }

  togglePlay() {
    if (this.time >= this.herd.end) this.seek(0);
    this.isPlaying = !this.isPlaying;
  }

  /** @param {number} steps */
  changeSpeed(steps) {
    this.speed = this.speeds[this.speeds.indexOf(this.speed) + steps] ?? this.speed;
  }

  /** @param {Following} following */
  follow(following) {
    if (following === "animal" && this.chosen === null) this.chooseNext(1);
    this.following = following;
    this.stage.camera.retarget();
    this.hasJumped ||= matchMedia("(prefers-reduced-motion)").matches;
  }

  /** @param {number | null} id */
  choose(id) {
    this.chosen = id;
    if (id !== null) this.follow("animal");
    else if (this.following === "animal") this.follow("herd");
  }

  /** @param {1 | -1} way through the ids, and round again */
  chooseNext(way) {
    const { chosen } = this;
    const animals = way > 0 ? this.herd.animals : [...this.herd.animals].reverse();
    const next = animals.find(({ id }) => chosen === null || way * (id - chosen) > 0) ?? animals[0];
    if (next) this.choose(next.id);
  }

  /**
   * When to show the next event, or the one before, from. While it plays, that is a little early.
   * @param {1 | -1} way
   */
  eventTime(way) {
    const lead = this.isPlaying ? LEAD_IN * this.speed : 0;
    const starts = this.herd.run.marks.map(({ time }) => Math.max(time - lead, 0));
    if (way > 0) return starts.find((start) => start > this.time + 1e-3);
    return starts.reverse().find((start) => start < this.time - lead / 2 - 1e-3);
  }

  /** @param {1 | -1} way */
  goToEvent(way) {
    this.seek(this.eventTime(way) ?? this.time);
  }
}
