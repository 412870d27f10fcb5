// A participant's way through a study: the welcome, each step that the server hands out, and thanks.
import { heading, make, show } from "./dom.js";
import { memoryOf } from "./memory.js";
import { ask, Refusal } from "./server.js";
import { takeStep } from "./step.js";

/** @import { Memory } from "./memory.js" */
/** @import { Step, Study } from "./server.js" */

/** @param {Study} study */
function instructions({ kind, conditions }) {
  /** @param {string} noun */
  const some = (noun) => (conditions === 1 ? `one ${noun}` : `${conditions} ${noun}s`);
  return {
    clips: `You will watch ${some("clip")}, and answer the same questions about each.`,
    moods:
      `You will see a swarm in ${some("mood")}. Rate how well its flight shows each. You can ` +
      "tune it first, and name a mood of your own.",
    shapes: `You will see ${some("formation")}. Name the shape that the whole group makes.`,
  }[kind];
}

/** @param {string} title @param {(Node | string)[]} parts */
function showCard(title, ...parts) {
  const icon = make("img", { src: "icon.svg", alt: "" });
  show(make("div", { className: "card" }, icon, heading(title), ...parts));
}

/** @param {HTMLButtonElement} button */
const pressed = (button) => new Promise((resolve) => (button.onclick = resolve));

/** @param {string} token @returns {Promise<Step | null>} */
async function resume(token) {
  try {
    return token ? await ask("resume", { token }) : null;
  } catch (error) {
    // The token is kept before it is sent, so the server may never have had it.
    if (error instanceof Refusal && error.status === 404) return null;
    throw error;
  }
}

/** @param {Study} study */
async function welcome(study) {
  const begin = make("button", {}, "Begin");
  showCard(
    study.title,
    study.about && make("p", {}, study.about),
    make("p", {}, instructions(study)),
    make(
      "p",
      { className: "faint" },
      "Only your answers are kept: no name, address or time. You can stop whenever you like, and " +
        "carry on later in this browser.",
    ),
    begin,
  );
  await pressed(begin);
}

/** @param {Refusal} refusal */
async function sayNotSaved({ message }) {
  const onward = make("button", {}, "Carry on");
  showCard("These answers were not saved", make("p", {}, message), onward);
  await pressed(onward);
}

/** @param {Study} study */
async function thank(study) {
  const again = make("button", { className: "quiet" }, "Begin as someone else");
  showCard(
    "Thank you",
    make("p", {}, study.thanks),
    make("p", { className: "faint" }, "Is another person going to take part on this device?"),
    again,
  );
  await pressed(again);
}

/**
 * One person's way to the end. It holds on to their token, since another tab may begin afresh.
 * @param {Study} study @param {Memory} memory
 */
async function takePart(study, memory) {
  let token = memory.token();
  let step = await resume(token);
  if (!step) {
    await welcome(study);
    token = memory.token() || memory.newToken();
    step = /** @type {Step} */ (await ask("join", { study: study.id, token }));
  }
  while (step.step < study.steps) {
    const next = await takeStep(study, memory, token, step);
    if (next instanceof Refusal) {
      await sayNotSaved(next);
      step = /** @type {Step} */ (await ask("resume", { token }));
    } else {
      step = next;
    }
  }
}

async function main() {
  /** @type {Study} */
  const study = await ask("study");
  document.title = study.title;
  const memory = memoryOf(study.id);
  for (;;) {
    await takePart(study, memory);
    await thank(study);
    memory.forget();
  }
}

main().catch((error) =>
  showCard("Sorry", make("p", {}, error instanceof Error ? error.message : String(error))),
);
