import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/vendor/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-lines": ["error", 350],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["app/web/**/*.js", "clients/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      // Names are only ever text, and plain HTTP has no `randomUUID`.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "randomUUID"].map((property) => ({
          property,
        })),
      ],
    },
  },
  { files: ["app/web/worker/*.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["**/*.mjs", "**/folder-store.js"], languageOptions: { globals: globals.node } },
];
