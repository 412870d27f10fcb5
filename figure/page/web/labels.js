/** Names the chosen animal and the nearest hunters, and points to them when they are out of sight. */

import { byId, element, setText } from "#dom";
import { nameOf } from "#words";

/** @import { Player } from "#player" */

const MOST_HUNTERS = 3;
/** Clockwise from the right. */
const ARROWS = ["→", "↘", "↓", "↙", "←", "↖", "↑", "↗"];

export class Labels {
  constructor() {
    this.nodes = Array.from({ length: MOST_HUNTERS + 1 }, () => element("span"));
    byId("labels").append(...this.nodes);
  }

  /** @param {Player} player */
  update({ herd, stage, chosen }) {
    const { target } = stage.camera;
    const hunters = herd.animals
      .filter(({ species, isAlive, id }) => {
        const isFew = species !== herd.mainSpecies;
        return herd.run.species[species].hunts && isFew && isAlive && id !== chosen;
      })
      .sort((a, b) => a.position.distanceTo(target) - b.position.distanceTo(target));
    // The names of a large pack would only hide each other.
    const named = [herd.find(chosen), ...(hunters.length > MOST_HUNTERS ? [hunters[0]] : hunters)];

    this.nodes.forEach((node, i) => {
      const animal = named[i];
      node.hidden = !animal;
      if (!animal) return;
      const half = stage.size.clone().multiplyScalar(0.5);
      const offset = stage.pixelOf(animal, 1.2).sub(half);
      const beyond = Math.max(Math.abs(offset.x / half.x), Math.abs(offset.y / half.y));
      const arrow = ARROWS[Math.round(offset.angle() / (Math.PI / 4)) % ARROWS.length];
      const away = `, ${Math.round(animal.position.distanceTo(target))} m ${arrow}`;
      setText(node, nameOf(herd.run, animal) + (beyond > 1 ? away : ""));
      node.classList.toggle("chosen", i === 0);

      const { x, y } = offset.divideScalar(Math.max(beyond, 1)).add(half);
      const size = new THREE.Vector2(node.offsetWidth, node.offsetHeight);
      const corner = new THREE.Vector2(x - size.x / 2, y - size.y - 8);
      const wanted = corner.clone();
      corner.clamp(new THREE.Vector2(4, 4), stage.size.clone().sub(size).subScalar(4));
      keepClear(corner, size, stage.canvas);
      node.classList.toggle("in-sight", corner.equals(wanted));
      node.style.translate = `${corner.x.toFixed(0)}px ${corner.y.toFixed(0)}px`;
    });
  }
}

/**
 * Moves a label down from under the panels in the picture's top corners.
 * @param {THREE.Vector2} corner
 * @param {THREE.Vector2} size
 * @param {HTMLCanvasElement} canvas
 */
function keepClear(corner, size, canvas) {
  const picture = canvas.getBoundingClientRect();
  for (const id of ["heading", "view-buttons"]) {
    const { left, right, bottom } = byId(id).getBoundingClientRect();
    if (corner.x < right - picture.left && corner.x + size.x > left - picture.left)
      corner.y = Math.max(corner.y, bottom - picture.top + 4);
  }
}
