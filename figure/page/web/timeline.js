/** The marks over the time slider, their key, and the caption that tells of each as it passes. */

import { byId, keyItem, setText, svgElement } from "#dom";
import { markText } from "#words";

/**
 * @import { Player } from "#player"
 * @import { Herd } from "#herd"
 */

/** They differ in their lane as well as in colour. A taller mark stands for more animals. */
const KINDS = [
  { kind: "alarm", colour: "#ff7ad1" },
  { kind: "catch", colour: "#ffffff" },
  { kind: "birth", colour: "#56b4e9" },
  { kind: "death", colour: "#e69f00" },
];
/** Seconds of watching for which a caption stays. */
const CAPTION_TIME = 3;

/** @param {Herd} herd */
export function drawMarks({ run, end }) {
  const kinds = KINDS.filter(({ kind }) => run.marks.some((mark) => mark.kind === kind));
  const lane = 10 / kinds.length;
  kinds.forEach(({ kind, colour }, number) => {
    const marks = run.marks.filter((mark) => mark.kind === kind);
    const most = Math.max(...marks.map(({ count }) => count));
    const strokes = marks.map(({ time, count }) => {
      const height = lane * Math.max(count / most, 0.25);
      return `M${(1000 * time) / (end || 1)} ${(number + 1) * lane}v${-height}`;
    });
    byId("marks").append(svgElement("path", { d: strokes.join(""), stroke: colour }));
    byId("mark-key").append(keyItem(colour, kind));
  });
  byId("marks").style.height = `${kinds.length > 0 ? Math.max(16, 10 * kinds.length) : 0}px`;
  byId("mark-key").hidden = kinds.length === 0;
}

/** @param {Player} player */
export function showCaption({ herd, time, speed }) {
  const recent = herd.run.marks.filter(
    (mark) => mark.time <= time + 1e-3 && mark.time > time - CAPTION_TIME * speed,
  );
  const mark = recent.at(-1);
  setText(byId("caption"), mark ? markText(herd.run, mark) : "");
}
