import { make } from "./dom.js";
import { dragged } from "./drag.js";

/** @import { Answers, Question } from "./server.js" */

/** @param {Question} question @param {Answers} answers */
function rating(question, answers) {
  const points = make("div", { className: "points" });
  for (let value = question.from; value <= question.to; ++value) {
    const shown = String(value).replace("-", "−");
    const meaning = { [question.from]: question.low, [question.to]: question.high }[value];
    const input = make("input", {
      type: "radio",
      name: `question-${question.name}`,
      value: String(value),
      checked: answers[question.name] === value,
      ariaLabel: meaning ? `${shown}: ${meaning}` : shown,
      oninput: () => (answers[question.name] = value),
    });
    points.append(make("label", {}, input, make("span", {}, shown)));
  }
  const ends = [question.low, question.high].map((text) => make("span", {}, text));
  return make(
    "fieldset",
    { className: "question" },
    make("legend", {}, question.text),
    points,
    make("div", { className: "ends", ariaHidden: "true" }, ...ends),
  );
}

/** @param {Question} question @param {Answers} answers */
function typed(question, answers) {
  const box =
    question.form === "line" ? make("input", { type: "text" }) : make("textarea", { rows: 4 });
  // On a shared computer, suggestions would show what the last participant wrote.
  box.autocomplete = "off";
  box.maxLength = question.to;
  box.value = String(answers[question.name] ?? "");
  box.oninput = () => (answers[question.name] = box.value);
  const optional = question.required ? "" : make("small", {}, " (optional)");
  return make("label", { className: "question" }, make("span", {}, question.text, optional), box);
}

/**
 * The other shares make way for one that has moved, and keep their proportions.
 * @param {Question} moved @param {Question[]} all @param {Answers} answers
 */
function makeWay(moved, all, answers) {
  const others = all.filter((other) => other.share && other !== moved).map(({ name }) => name);
  const had = others.reduce((sum, name) => sum + Number(answers[name]), 0);
  const left = moved.to - Number(answers[moved.name]);
  for (const name of others) {
    answers[name] = left * (had > 0 ? Number(answers[name]) / had : 1 / others.length);
  }
}

/** @param {Question[]} all @param {Answers} answers */
export function sliders(all, answers) {
  const rows = all.map((question) => {
    answers[question.name] ??= question.start ?? question.from;
    const input = make("input", {
      type: "range",
      name: question.name,
      min: `${question.from}`,
      max: `${question.to}`,
      step: "any",
    });
    input.oninput = () => {
      answers[question.name] = input.valueAsNumber;
      if (question.share) makeWay(question, all, answers);
      refresh();
    };
    return { question, input, readout: make("span", { ariaHidden: "true" }) };
  });
  const refresh = () => {
    for (const { question, input, readout } of rows) {
      const value = Number(answers[question.name]);
      input.valueAsNumber = value;
      readout.textContent = value.toFixed(question.to < 100 ? 2 : 0) + (question.share ? "%" : "");
      input.ariaValueText = readout.textContent;
    }
  };
  const reset = make("button", { type: "button", className: "quiet" }, "Reset");
  reset.onclick = () => {
    for (const { name, start, from } of all) answers[name] = start ?? from;
    refresh();
    reset.dispatchEvent(new Event("input", { bubbles: true }));
  };
  refresh();
  return make(
    "div",
    { className: "sliders" },
    make("p", {}, "Drag to tune, if you like", reset),
    ...rows.map(({ question, input, readout }) =>
      make("label", { className: "slider" }, question.text, dragged(input), readout),
    ),
  );
}

/**
 * A question's controls, which show `answers` and write to it.
 * @param {Question} question @param {Answers} answers
 */
export const field = (question, answers) =>
  question.form === "rating" ? rating(question, answers) : typed(question, answers);
