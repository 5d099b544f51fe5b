// Paths are from the repository's root, where `npm run lint` runs it.

import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"];

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "A program's text must stay text." })),
      ],
    },
  },
  { files: ["tests/web/*.js"], languageOptions: { globals: globals.node } },
  { files: ["editors/vscode/*.js"], languageOptions: { globals: globals.node, sourceType: "commonjs" } },
];
