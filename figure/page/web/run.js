/** What ../page.cpp puts in a page, once it is unpacked. Lengths are metres, and times seconds. */

import { unpack } from "#numbers";

/**
 * @import { Numbers } from "#numbers"
 *
 * @typedef {object} ReelData
 * @property {Numbers} times of the stills
 * @property {Numbers} ids of each track's animal
 * @property {Numbers} firsts each track's first still
 * @property {Numbers} lengths
 * @property {{name: string, values: Numbers}[]} channels each has one track after another
 *
 * @typedef {{positions: Numbers, colours: Numbers, corners: Numbers, normals?: Numbers}} Surface
 * @typedef {{first: number, count: number, texture: number | null}} Patch
 * @typedef {Surface & {texels: Numbers, joints: Numbers, patches: Patch[]}} Mesh
 * @typedef {{width: number, height: number, rgba: Numbers}} Texture
 *
 * @typedef {object} Cycle The poses of one move at one speed, in the figure's own size.
 * @property {number} move
 * @property {number} speed if it is 0 the cycle lasts `seconds`, and otherwise one `stride`
 * @property {number} stride
 * @property {number} seconds
 * @property {number} firstPose
 * @property {boolean} once
 * @property {boolean} planted the animal is on its feet
 *
 * @typedef {object} Figure
 * @property {number} height
 * @property {number} steps in a cycle
 * @property {Cycle[]} cycles by move, and then from the slowest
 * @property {{rotations: Numbers, translations: Numbers}[]} joints in each pose
 * @property {Mesh[]} details from the finest
 *
 * @typedef {{name: string, hunts: boolean, figure: Figure | null}} Species
 *
 * @typedef {object} Setting
 * @property {number[]} field west, south, east and north
 * @property {Surface} ground a grid, row by row from the south-west
 * @property {Surface} water the x of a normal is the distance from its edge
 * @property {Surface} props
 * @property {Numbers} casters x, y and height at each end, and a radius, for each shadow
 * @property {{name: string, x: number, y: number, radius: number}[]} rings
 * @property {{mesh: Mesh, places: {at: number[], turn: number[], scale: number}[]}[]} scenery
 *
 * @typedef {object} Air
 * @property {Numbers} times
 * @property {Numbers} lattices x, y, step, columns and rows at each time
 * @property {Numbers} decades of each odour's strength, where 0 can just be smelt
 * @property {number} faintest
 * @property {number} strongest
 * @property {number[]} colours
 *
 * @typedef {"alarm" | "catch" | "birth" | "death"} MarkKind
 * @typedef {{kind: MarkKind, time: number, animal: number, species: number, count: number}} Mark
 *
 * @typedef {object} Run
 * @property {string} name
 * @property {string} seed
 * @property {string} maker
 * @property {boolean} isReal these are imported tracks
 * @property {string[]} [names] by id, as imported tracks have them
 * @property {string[]} notes
 * @property {number} oneIn of this many animals is shown
 * @property {number} fearColour
 * @property {string[]} actions their names
 * @property {string[]} sexes
 * @property {number} flying the number of that move
 * @property {Species[]} species
 * @property {Texture[]} textures
 * @property {ReelData} motion
 * @property {{isSense: boolean[], causes: number[][], reel: ReelData}[]} minds for each kind of brain
 * @property {ReelData} daylight
 * @property {Setting} setting
 * @property {{changes: number[], mesh: Surface}[]} gates shown after an odd number of changes
 * @property {Air} air
 * @property {Mark[]} marks
 */

/** @returns {Promise<Run>} */
export function loadRun() {
  return unpack(JSON.parse(document.getElementById("run")?.textContent ?? ""));
}
