/** The picture: the land and the animals, as the camera sees them. */

import { Camera } from "#camera";
import { Figures } from "#figures";
import { Land } from "#land";
import { Look } from "#look";

/**
 * @import { Animal, Herd } from "#herd"
 * @import { Run } from "#run"
 */

/** A finger may miss an animal by this many pixels. */
const TAP_REACH = 28;
const SHARPEST = Math.min(devicePixelRatio, 2);
/** In seconds. */
const SLOW_FRAME = 1 / 24;

export class Stage {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {WebGL2RenderingContext} context
   * @param {Run} run
   * @param {Herd} herd
   */
  constructor(canvas, context, run, herd) {
    this.canvas = canvas;
    this.herd = herd;
    this.renderer = new THREE.WebGLRenderer({ canvas, context });
    this.scene = new THREE.Scene();
    this.look = new Look(run);
    this.land = new Land(this.scene, run, this.look);
    this.figures = new Figures(this.scene, run, this.look, herd, this.land.terrain);
    this.camera = new Camera(canvas, this.land.terrain);
    this.size = new THREE.Vector2();
    /** What the picture was last drawn for. */
    this.drawn = "";
    /** Drawn pixels for each of the page's, while the picture moves. A slow device gets fewer. */
    this.sharpness = SHARPEST;
    this.wasMoving = false;
    canvas.addEventListener("webglcontextrestored", () => (this.drawn = ""));
  }

  fitCanvas() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (width * height === 0 || (width === this.size.x && height === this.size.y)) return;
    this.size.set(width, height);
    this.camera.lens.aspect = width / height;
  }

  /**
   * A picture that has come to rest is drawn once more, at its sharpest, and then left alone.
   * @param {number} time
   * @param {number} seconds since the last call
   */
  draw(time, seconds) {
    const { lens, distance } = this.camera;
    this.camera.finish();
    const view = lens.matrixWorld.elements.map((value) => value.toFixed(3));
    const wanted = [time, this.size.x, this.size.y, view].join();
    const isMoving = wanted !== this.drawn;
    const wasMoving = this.wasMoving;
    [this.drawn, this.wasMoving] = [wanted, isMoving];
    if (!isMoving && !wasMoving) return;
    if (isMoving && wasMoving) this.adapt(seconds);
    // Changes go in steps, because each one makes the browser allocate a new picture.
    const ratio = isMoving && wasMoving ? Math.ceil(8 * this.sharpness) / 8 : SHARPEST;
    if (!isMoving && ratio === this.renderer.getPixelRatio()) return;
    const size = this.renderer.getSize(new THREE.Vector2());
    if (ratio !== this.renderer.getPixelRatio() || !size.equals(this.size))
      this.renderer.setDrawingBufferSize(this.size.x, this.size.y, ratio);
    this.look.update(time, distance);
    this.land.update(time);
    this.figures.update(lens, this.size.y);
    this.renderer.render(this.scene, lens);
  }

  /** @param {number} seconds that the last picture took */
  adapt(seconds) {
    const change = seconds > SLOW_FRAME ? 1 - Math.min(seconds, 0.3) : 1.005;
    this.sharpness = THREE.Math.clamp(this.sharpness * change, 0.5, SHARPEST);
  }

  /**
   * Where a point on an animal is, in pixels from the picture's top left. What is behind the camera
   * is far outside the picture, on the side that one would turn to.
   * @param {Animal} animal
   * @param {number} up as a share of its height
   */
  pixelOf({ position, height }, up) {
    const { lens } = this.camera;
    const seen = position.clone().setZ(position.z + up * height);
    seen.applyMatrix4(lens.matrixWorldInverse);
    const scale = (lens.projectionMatrix.elements[5] * this.size.y) / 2 / Math.max(-seen.z, 1e-3);
    return new THREE.Vector2(seen.x, -seen.y).multiplyScalar(scale).addScaledVector(this.size, 0.5);
  }

  /**
   * The animal nearest to a pixel, if any is within reach.
   * @param {THREE.Vector2} pixel
   */
  animalAt(pixel) {
    let nearest;
    let leastGap = Infinity;
    for (const animal of this.herd.animals) {
      const middle = this.pixelOf(animal, 0.5);
      const gap = middle.distanceTo(pixel);
      const reach = Math.max(TAP_REACH, middle.distanceTo(this.pixelOf(animal, 1.3)));
      if (gap < Math.min(reach, leastGap) && reach < this.size.y)
        [nearest, leastGap] = [animal, gap];
    }
    return nearest;
  }
}
