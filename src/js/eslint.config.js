// Run from the top of the checkout, so that the tests are in reach too.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "tests/samples", "src/js/wasm", "src/write/explanation/html"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
