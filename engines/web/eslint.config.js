import js from "@eslint/js";
import globals from "globals";

// The tests hand functions to a page, which has these.
const PAGE = { game: "readonly", THREE: "readonly", OrogenTerrain: "readonly" };

export default [
  { ignores: ["dist/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["src/**"], languageOptions: { globals: { WORKER_SOURCE: "readonly" } } },
  {
    files: ["*.js", "test/**", "tools/**"],
    languageOptions: { globals: { ...globals.node, ...PAGE } },
  },
];
