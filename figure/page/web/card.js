/** The panel that says what the chosen animal senses, feels and does. */

import { byId, element, setText } from "#dom";
import { Mind, brainKindsOf } from "#mind";
import { Plot } from "#plot";
import { capitalised, clockText, doingText, nameOf } from "#words";

/**
 * @import { Animal, Herd } from "#herd"
 * @import { Track } from "#reel"
 */

/** A weaker sense is not listed. */
const FAINTEST = 0.05;
/** An older sample of a brain may be of another action, so its reason is not given. */
const FRESH = 1;

/**
 * @param {string} id of the list
 * @param {{name: string, level: number}[]} levels
 */
function showLevels(id, levels) {
  const items = levels.map(({ name, level }) => {
    const isShare = Math.abs(level) <= 1.001;
    const amount = isShare ? `${Math.round(100 * level)}%` : level.toFixed(level < 10 ? 1 : 0);
    const item = element("li", element("span", name), element("span", amount));
    item.style.setProperty("--level", `${Math.min(100 * Math.abs(level), 100)}%`);
    return item;
  });
  byId(id).replaceChildren(...(items.length > 0 ? items : [element("li", "nothing")]));
}

export class Card {
  /** @param {Herd} herd */
  constructor(herd) {
    this.herd = herd;
    this.brainKinds = brainKindsOf(herd.run);
    /** @type {number | null} */
    this.id = null;
    this.time = NaN;
    /** @type {Track[]} */
    this.tracks = [];
    /** @type {Mind[]} */
    this.minds = [];
    /** @type {Plot[]} */
    this.plots = [];
  }

  /**
   * @param {number | null} id
   * @param {number} time
   */
  update(id, time) {
    if (id === null || (id === this.id && time === this.time)) return;
    if (id !== this.id) this.open(id);
    this.time = time;
    for (const plot of this.plots) plot.update(time);

    const animal = this.herd.find(id);
    const mind = animal?.isAlive && this.minds.sort((a, b) => a.gapTo(time) - b.gapTo(time))[0];
    setText(byId("doing"), animal ? this.story(animal, mind || null) : this.absence(time));
    byId("mind").hidden = !mind;
    if (!mind) return;
    const levels = mind.levelsAt(time);
    const feelings = levels.filter(({ isSense }) => !isSense);
    // Every frame has the fear, so it agrees with the colour of the coat.
    for (const feeling of feelings) if (feeling.name === "fear") feeling.level = animal.fear;
    showLevels("feelings", feelings);
    showLevels(
      "senses",
      levels.filter(({ isSense, level }) => isSense && level >= FAINTEST),
    );
  }

  /** @param {number} id */
  open(id) {
    const { herd } = this;
    const { reel } = herd;
    this.id = id;
    this.tracks = reel.tracksOf(id);
    this.minds = this.brainKinds.flatMap((kind) =>
      kind.reel.tracksOf(id).map((track) => new Mind(kind, track)),
    );
    const species = herd.speciesOf(this.tracks[0]);
    setText(byId("card-title"), capitalised(nameOf(herd.run, { species, id })));

    /** @type {[number, number]} */
    const span = [
      reel.times.at(this.tracks[0].first),
      reel.times.at(this.tracks.at(-1)?.last ?? 0),
    ];
    const [mind] = this.minds;
    this.plots = (mind?.highlights() ?? []).map(({ name, isSense, values }) => {
      const about = isSense
        ? { title: `Senses: ${name}`, colour: "#56b4e9" }
        : { title: `Feels: ${name}`, colour: "#ff7ad1" };
      return new Plot(about, { reel: mind.reel, tracks: [mind.track], values }, span);
    });
    const speed = { reel, tracks: this.tracks, values: herd.values.speed };
    this.plots.push(
      new Plot({ title: "Does: speed", colour: "#ffc14d", unit: "m/s" }, speed, span),
    );
    const axis = element("p", ...span.map((time) => element("span", clockText(time, herd.end))));
    byId("plots").replaceChildren(...this.plots.map(({ node }) => node), axis);
  }

  /**
   * @param {Animal} animal
   * @param {Mind | null} mind
   */
  story(animal, mind) {
    const { run, values, still, reel } = this.herd;
    const sentences = [doingText(animal, !run.isReal)];
    const reason = mind?.reasonAt(this.time);
    if (reason?.signal && Math.abs(this.time - reason.time) <= FRESH) {
      const then = Math.max(reel.stillAt(reason.time).index, animal.track.first);
      if (run.actions[values.action.at(animal.track.offset + then)] === animal.action)
        sentences.push(`Main reason: ${reason.signal.name}.`);
    }
    if (run.isReal) sentences.push("It is a real animal, so only its path is known.");
    const sex = run.sexes[values.sex?.at(animal.track.offset + still) ?? 0];
    if (sex) {
      const generation = values.generation.at(animal.track.offset + still);
      sentences.push(`It is a ${sex} of generation ${generation}.`);
    }
    return sentences.join(" ");
  }

  /** @param {number} time */
  absence(time) {
    const { run, reel, end } = this.herd;
    if (run.isReal) return "Nothing is known of where it is now.";
    const arrival = reel.times.at(this.tracks[0].first);
    return time < arrival ? `It appears at ${clockText(arrival, end)}.` : "It has gone.";
  }
}
