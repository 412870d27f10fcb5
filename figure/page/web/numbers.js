/** Undoes the packing of ../numbers.cpp. */

const ARRAYS = { 8: Int8Array, 16: Int16Array, 32: Int32Array };

/** A list of numbers, kept as whole numbers of a unit to save memory. */
export class Numbers {
  /**
   * @param {Int8Array | Int16Array | Int32Array} units
   * @param {number} unit
   */
  constructor(units, unit) {
    this.units = units;
    this.unit = unit;
    this.length = units.length;
  }

  /** @param {number} index */
  at(index) {
    return this.units[index] * this.unit;
  }

  /**
   * For vectors, which are packed one component after another: each vector in turn.
   * @param {number} size
   */
  vectors(size) {
    const count = this.length / size;
    const values = new Float32Array(this.length);
    for (let component = 0; component < size; component++) {
      for (let i = 0; i < count; i++) values[i * size + component] = this.at(component * count + i);
    }
    return values;
  }
}

/** @param {{unit: number, bits: 8 | 16 | 32, packed: string}} list */
async function unpackList({ unit, bits, packed }) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const planes = new Uint8Array(await new Response(inflated).arrayBuffer());

  const count = planes.length / 4;
  const units = new ARRAYS[bits](count);
  for (let i = 0, value = 0; i < count; i++) {
    let folded = 0;
    for (let plane = 0; plane < 4; plane++) folded |= planes[plane * count + i] << (8 * plane);
    value = (value + ((folded >>> 1) ^ -(folded & 1))) | 0;
    units[i] = value;
  }
  return new Numbers(units, unit);
}

/**
 * Replaces every packed list in `tree` with Numbers.
 * @param {any} tree
 * @returns {Promise<any>}
 */
export async function unpack(tree) {
  if (tree === null || typeof tree !== "object") return tree;
  if ("packed" in tree) return unpackList(tree);
  const keys = Object.keys(tree);
  const parts = await Promise.all(keys.map((key) => unpack(tree[key])));
  keys.forEach((key, i) => (tree[key] = parts[i]));
  return tree;
}

/**
 * Where `value` falls in a rising list: the last item at or before it, or else the first, and the
 * share of the way from there to the next.
 * @param {{length: number, at: (index: number) => number | undefined}} list
 * @param {number} value
 */
export function placeIn(list, value) {
  const at = (/** @type {number} */ index) => list.at(index) ?? 0;
  let index = 0;
  for (let end = list.length; end - index > 1; ) {
    const middle = (index + end) >> 1;
    // The margin keeps a time that was rounded from falling just short of its own frame.
    if (at(middle) <= value + 1e-6) index = middle;
    else end = middle;
  }
  const gap = index + 1 < list.length ? at(index + 1) - at(index) : 0;
  return { index, share: gap > 0 ? Math.min(Math.max((value - at(index)) / gap, 0), 1) : 0 };
}
