import { Card } from "#card";
import { bindControls, showControls } from "#controls";
import { byId, setText } from "#dom";
import { Herd } from "#herd";
import { Labels } from "#labels";
import { Legend } from "#legend";
import { Player } from "#player";
import { loadRun } from "#run";
import { Stage } from "#stage";
import { drawMarks, showCaption } from "#timeline";

/** @import { Run } from "#run" */

/** A longer gap between pictures means that the page was hidden, and the run should wait. */
const LONGEST_GAP = 0.5;

/** @param {Run} run */
function showAbout({ name, seed, maker, isReal, notes }) {
  document.title = `${name}: a Skittish replay`;
  setText(byId("title"), name);
  const origin = isReal ? "These are real tracks" : `This is a simulation, with seed ${seed}`;
  setText(byId("about"), `${origin}. The page was made by ${maker}, and is drawn with three.js.`);
  setText(byId("notes"), notes.join(" "));
  byId("notes").hidden = notes.length === 0;
  for (const id of ["legend", "view-buttons", "controls"]) byId(id).hidden = false;
  byId("problem").hidden = true;
}

async function start() {
  const canvas = byId("picture", HTMLCanvasElement);
  const context = canvas.getContext("webgl2", { alpha: false });
  if (!context) {
    throw new Error(
      "it needs WebGL 2, which this browser lacks or has turned off. " +
        "Turn on graphics acceleration in its settings, or try another browser",
    );
  }
  const run = await loadRun();
  showAbout(run);
  const herd = new Herd(run);
  const player = new Player(herd, new Stage(canvas, context, run, herd));
  const legend = new Legend(herd, player.stage.land.scent);
  const [card, labels] = [new Card(herd), new Labels()];
  drawMarks(herd);
  bindControls(player);
  if (innerHeight <= 480) byId("legend", HTMLDetailsElement).open = false;
  // The panels take their sizes first, so that the herd is framed for the room that is left.
  legend.update();
  showControls(player);

  /** @type {number | undefined} */
  let last;
  let hadCard = false;
  requestAnimationFrame(function frame(now) {
    // The card and the legend would leave a small picture no room.
    if (player.chosen !== null && !hadCard && canvas.clientWidth < 700)
      byId("legend", HTMLDetailsElement).open = false;
    hadCard = player.chosen !== null;
    byId("card").hidden = !hadCard;
    player.advance(Math.min((now - (last ?? now)) / 1000, LONGEST_GAP));
    last = now;
    card.update(player.chosen, player.time);
    legend.update();
    labels.update(player);
    showCaption(player);
    showControls(player);
    requestAnimationFrame(frame);
  });
  return player;
}

/** The player, once it plays. */
export const playing = start().catch((error) => {
  setText(byId("problem"), `This replay cannot play: ${error.message}.`);
  byId("problem").hidden = false;
});
