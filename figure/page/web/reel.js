/** Reads what ../reel.cpp packs. */

import { placeIn } from "#numbers";

/**
 * @import { Numbers } from "#numbers"
 * @import { ReelData } from "#run"
 *
 * @typedef {object} Track One animal's values in consecutive stills.
 * @property {number} id
 * @property {number} first
 * @property {number} last
 * @property {number} offset added to a still's number, it gives the place of a value in a channel
 */

export class Reel {
  /** @param {ReelData} data */
  constructor({ times, ids, firsts, lengths, channels }) {
    this.times = times;
    this.channels = channels;
    /** @type {Track[]} */
    this.tracks = [];
    for (let i = 0, start = 0; i < ids.length; start += lengths.at(i++)) {
      const first = firsts.at(i);
      const last = first + lengths.at(i) - 1;
      this.tracks.push({ id: ids.at(i), first, last, offset: start - first });
    }
  }

  /** @returns {Record<string, Numbers>} */
  byName() {
    return Object.fromEntries(this.channels.map(({ name, values }) => [name, values]));
  }

  /** @param {number} time */
  stillAt(time) {
    return placeIn(this.times, time);
  }

  /** @param {number} still */
  tracksIn(still) {
    return this.tracks.filter(({ first, last }) => first <= still && still <= last);
  }

  /** @param {number} id */
  tracksOf(id) {
    return this.tracks.filter((track) => track.id === id);
  }

  /** The most tracks that any still has. */
  mostAtOnce() {
    const changes = new Int32Array(this.times.length + 1);
    for (const { first, last } of this.tracks) {
      changes[first]++;
      changes[last + 1]--;
    }
    let count = 0;
    return changes.reduce((most, change) => Math.max(most, (count += change)), 0);
  }
}

/**
 * A track's value between two stills. Outside the track it is the value at the nearer end.
 * @param {Numbers} values
 * @param {Track} track
 * @param {{index: number, share: number}} still
 */
export function valueAt(values, track, { index, share }) {
  if (index < track.first) return values.at(track.offset + track.first);
  if (index >= track.last) return values.at(track.offset + track.last);
  const before = values.at(track.offset + index);
  return before + (values.at(track.offset + index + 1) - before) * share;
}
