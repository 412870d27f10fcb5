import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    // Safari 14 runs ECMAScript 2021, and participants keep their phones for a long time.
    languageOptions: { ecmaVersion: 2021, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...markup.map((property) => ({ property, message: "Users' text must stay text." })),
        ...[{ object: "AbortSignal" }, { property: "inert" }, { property: "requestSubmit" }].map(
          (newer) => ({ ...newer, message: "Safari 14 lacks this." }),
        ),
      ],
    },
  },
  {
    // The replay page is for current browsers, and three.js comes before it as a plain script.
    files: ["figure/page/web/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: { THREE: "readonly" } },
    rules: { "no-unused-vars": ["error", { argsIgnorePattern: "^_" }] },
  },
];
