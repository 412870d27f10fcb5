/** Says what the colours mean, and how many of each species are alive. */

import { byId, element, keyItem, setText } from "#dom";
import { ODOURS } from "#scent";

/**
 * @import { Herd } from "#herd"
 * @import { Figure } from "#run"
 * @import { Scent } from "#scent"
 */

const css = (/** @type {number} */ code) => new THREE.Color(code).getStyle();

/**
 * The colour of its largest face, in the coarsest detail.
 * @param {Figure} figure
 */
function coatOf({ details }) {
  const { positions, colours, corners } = details[details.length - 1];
  const points = positions.vectors(3);
  const face = new THREE.Triangle();
  let largest = { area: 0, vertex: 0 };
  for (let first = 0; first < corners.length; first += 3) {
    [face.a, face.b, face.c].forEach((point, i) =>
      point.fromArray(points, 3 * corners.at(first + i)),
    );
    if (face.getArea() > largest.area)
      largest = { area: face.getArea(), vertex: corners.at(first) };
  }
  return new THREE.Color().fromArray(colours.vectors(3), 3 * largest.vertex).getStyle();
}

export class Legend {
  /**
   * @param {Herd} herd
   * @param {Scent} scent
   */
  constructor(herd, scent) {
    const { run } = herd;
    this.herd = herd;
    this.still = -1;
    this.tallies = run.species.map(() => element("span"));
    const items = run.species.flatMap(({ figure }, species) =>
      figure ? [keyItem(coatOf(figure), this.tallies[species])] : [],
    );
    if (herd.values.fear.units.some((fear) => fear > 0))
      items.push(keyItem(css(run.fearColour), "a pink animal is afraid"));
    ODOURS.forEach((odour, number) => {
      if (!scent.has(number)) return;
      const colour = css(run.air.colours[number]);
      const patch = `radial-gradient(${colour} 20%, #6a9140 90%)`;
      items.push(keyItem(patch, `the smell of ${odour}`));
    });
    for (const { name } of run.setting.rings)
      items.push(keyItem("radial-gradient(#6a9140 45%, white 50%)", `the white line is ${name}`));
    items.push(element("li", "Tap an animal to learn more."));
    byId("legend-items").replaceChildren(...items);
  }

  update() {
    const { run, animals, still } = this.herd;
    if (still === this.still) return;
    this.still = still;
    const counts = run.species.map(() => 0);
    for (const animal of animals) counts[animal.species] += Number(animal.isAlive);
    run.species.forEach(({ name }, species) => {
      const state = run.isReal || run.oneIn > 1 ? "shown" : "alive";
      setText(this.tallies[species], `${name}: ${counts[species].toLocaleString("en")} ${state}`);
    });
  }
}
