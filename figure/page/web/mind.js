/** What one animal senses and feels. */

import { Reel, valueAt } from "#reel";

/**
 * @import { Numbers } from "#numbers"
 * @import { Track } from "#reel"
 * @import { Run } from "#run"
 * @typedef {{name: string, isSense: boolean, causes: number[], values: Numbers}} Signal
 * @typedef {{reel: Reel, signals: Signal[], reasons: Numbers}} BrainKind
 */

/** @param {Run} run */
export function brainKindsOf(run) {
  return run.minds.map(({ isSense, causes, reel }) => ({
    reel: new Reel(reel),
    signals: isSense.map((flag, i) => ({ ...reel.channels[i], isSense: flag, causes: causes[i] })),
    reasons: reel.channels[isSense.length].values,
  }));
}

/** One animal's time with one brain. */
export class Mind {
  /**
   * @param {BrainKind} kind
   * @param {Track} track
   */
  constructor({ reel, signals, reasons }, track) {
    this.reel = reel;
    this.signals = signals;
    this.reasons = reasons;
    this.track = track;
  }

  /**
   * How many seconds a moment is from this mind's samples.
   * @param {number} time
   */
  gapTo(time) {
    const { times } = this.reel;
    return Math.max(times.at(this.track.first) - time, time - times.at(this.track.last), 0);
  }

  /** @param {number} time */
  levelsAt(time) {
    const still = this.reel.stillAt(time);
    return this.signals.map((signal) => ({
      ...signal,
      level: valueAt(signal.values, this.track, still),
    }));
  }

  /**
   * The signal that counted most for what it chose to do, at the last sample, and when that was.
   * @param {number} time
   */
  reasonAt(time) {
    const { first, last, offset } = this.track;
    const still = THREE.Math.clamp(this.reel.stillAt(time).index, first, last);
    /** @type {Signal | undefined} */
    const signal = this.signals[this.reasons.at(offset + still)];
    return { signal, time: this.reel.times.at(still) };
  }

  /**
   * The two signals that tell its story best: fear, if it ever feels much, or else the feeling that
   * changes most; and of the senses that raise fear, the one that best foretells it, or else the
   * sense that is most often its reason.
   */
  highlights() {
    const { first, last, offset } = this.track;
    const all = this.signals.map((signal) => {
      const { values } = signal;
      const series = Array.from({ length: last - first + 1 }, (_, i) =>
        values.at(offset + first + i),
      );
      const mean = series.reduce((sum, value) => sum + value, 0) / series.length;
      const swings = series.map((value) => value - mean);
      const spread = Math.sqrt(swings.reduce((sum, swing) => sum + swing * swing, 0));
      return { signal, swings, spread };
    });
    const best = (
      /** @type {boolean} */ isSense,
      /** @type {(one: typeof all[0]) => number} */ score,
    ) =>
      all.filter(({ signal }) => signal.isSense === isSense).sort((a, b) => score(b) - score(a))[0];

    const feeling = best(false, ({ signal, swings, spread }) =>
      signal.name === "fear" && swings.some((swing) => swing > 0.1) ? Number.MAX_VALUE : spread,
    );
    const { swings: levels = [] } = feeling ?? {};
    const rises = levels.map((level, i) => Math.max((levels[i + 1] ?? level) - level, 0));
    const reasons = this.reasons.units.subarray(offset + first, offset + last + 1);
    const sense = best(true, ({ signal, swings, spread }) => {
      const number = this.signals.indexOf(signal);
      const together = rises.reduce((sum, rise, i) => sum + rise * swings[i], 0);
      if (spread < 1e-6) return -Number.MAX_VALUE;
      if (feeling?.signal.name !== "fear") return reasons.filter((one) => one === number).length;
      return together / spread + (feeling.signal.causes.includes(number) ? rises.length : 0);
    });
    return [sense, feeling].flatMap((one) => (one ? [one.signal] : []));
  }
}
