// Bundles the package into one module, with its worker and the live view's modules that it shares.

import { copyFileSync, mkdirSync, rmSync } from "node:fs";

import { build } from "esbuild";

const OPTIONS = { bundle: true, target: "es2023", charset: "utf8" };

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
const worker = await build({
  ...OPTIONS,
  entryPoints: ["src/worker/main.js"],
  minify: true,
  write: false,
});
await build({
  ...OPTIONS,
  entryPoints: ["src/index.js"],
  outfile: "dist/orogen-three.js",
  format: "esm",
  external: ["three"],
  define: { WORKER_SOURCE: JSON.stringify(worker.outputFiles[0].text) },
});
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"])
  copyFileSync(`../../${licence}`, `dist/${licence}`);
copyFileSync("node_modules/@noble/hashes/LICENSE", "dist/LICENSE-noble-hashes");
