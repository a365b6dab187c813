import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", "engines/web/"] },
  js.configs.recommended,
  { files: ["conformance/**"], languageOptions: { globals: globals.node } },
  // The browser tests hand functions to the page.
  { files: ["crates/**", "conformance/**"], languageOptions: { globals: globals.browser } },
];
