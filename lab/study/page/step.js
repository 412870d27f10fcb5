import { clip, picture } from "./clip.js";
import { heading, make, show } from "./dom.js";
import { ignoreRepeatedPress } from "./presses.js";
import { field, sliders } from "./questions.js";
import { ask, Refusal } from "./server.js";
import { swarm } from "./swarm.js";

/** @import { Memory } from "./memory.js" */
/** @import { Step, Study } from "./server.js" */

const nouns = { clips: "Clip", moods: "Mood", shapes: "Shape" };

/** @param {Study} study @param {Step} step */
function header(study, { step, mood }) {
  const title =
    step < study.conditions
      ? `${nouns[study.kind]} ${step + 1} of ${study.conditions}${mood ? `: ${mood}` : ""}`
      : "Before you go";
  return make(
    "header",
    {},
    heading(title),
    make("progress", { max: study.steps, value: step, ariaLabel: "Progress through the study" }),
  );
}

/**
 * Shows a step, and waits until its answers are safe with the server.
 * @param {Study} study @param {Memory} memory @param {string} token @param {Step} step
 * @returns {Promise<Step | Refusal>} the next step, or why it was too late for these answers
 */
export function takeStep(study, memory, token, step) {
  const draft = memory.draft(token, step.step);
  const { answers } = draft;
  const problem = make("p", { className: "problem", role: "alert" });
  /** @param {unknown} error */
  const complain = (error) => (problem.textContent = error instanceof Error ? error.message : "");

  const tuned = step.questions.filter(({ form }) => form === "slider");
  const asked = step.questions
    .filter(({ form }) => form !== "slider")
    .map((question) => {
      const text = step.mood ? question.text.replace("MOOD", step.mood) : question.text;
      return { ...question, element: field({ ...question, text }, answers) };
    });
  const source = `clip/${token}/${step.step}`;
  const watching = () => ({
    token,
    step: step.step,
    answers: Object.fromEntries(tuned.map(({ name }) => [name, answers[name]])),
  });
  const stage = {
    video: () => clip(source, draft, () => memory.keep(draft)),
    picture: () => picture(source, draft),
    swarm: () =>
      swarm(
        watching,
        () => (draft.seen = true),
        (error) => onward.disabled || complain(error),
      ),
    nothing: () => null,
  }[step.shows]();

  /** Says what is still to be done, if anything, and takes the keyboard there. */
  function unfinished() {
    if (stage && !draft.seen) {
      stage.scrollIntoView({ block: "nearest" });
      stage.querySelector("button")?.focus();
      return step.shows === "video"
        ? "Please watch the clip to its end."
        : "Please wait for the picture.";
    }
    const open = asked.filter(({ name }) => String(answers[name] ?? "").trim() === "");
    // A mood needs a rating or another name, and may have both.
    const neither = step.mood && open.length === asked.length;
    const missing = neither ? open : open.filter(({ required }) => required);
    for (const { element } of missing) element.classList.add("missing");
    missing[0]?.element.querySelector("input")?.focus();
    if (neither) return "Please give a rating, or name another mood.";
    return missing.length > 0 ? "Please answer every question." : "";
  }

  const onward = make("button", {}, step.step + 1 < study.steps ? "Next" : "Finish");
  const form = make(
    "form",
    {},
    tuned.length > 0 ? sliders(tuned, answers) : "",
    ...asked.map(({ element }) => element),
    make("div", { className: "onward" }, problem, onward),
  );
  form.oninput = ({ target }) => {
    memory.keep(draft);
    problem.textContent = "";
    for (const { element } of asked) {
      if (step.mood || (target instanceof Node && element.contains(target)))
        element.classList.remove("missing");
    }
  };
  show(
    header(study, step),
    make("div", { className: stage ? "step staged" : "step" }, stage ?? "", form),
  );

  /** What is being sent must be what is on show. @param {boolean} disabled */
  const freeze = (disabled) => {
    for (const control of form.elements) control.toggleAttribute("disabled", disabled);
  };
  return new Promise((resolve) => {
    form.onsubmit = (event) => {
      event.preventDefault();
      problem.textContent = unfinished();
      if (problem.textContent) ignoreRepeatedPress();
      if (problem.textContent || onward.disabled) return;
      freeze(true);
      ask("answer", { token, step: step.step, answers }).then(resolve, (error) => {
        if (error instanceof Refusal && error.status === 409) return resolve(error);
        freeze(false);
        complain(error);
      });
    };
  });
}
