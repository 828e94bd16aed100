// Builds dist/index.html, which holds everything: the core as WebAssembly, the scripts, the styles and the examples.

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const MOST_BYTES_GZIPPED = 2_500_000;

/** @returns {Buffer} */
function buildCore() {
  const args = ["build", "--release", "--locked", "--package", "topple-web", "--target", "wasm32-unknown-unknown"];
  const env = { CC_wasm32_unknown_unknown: "clang", AR_wasm32_unknown_unknown: "llvm-ar", ...process.env };
  const options = { encoding: "utf8", env, stdio: ["ignore", "pipe", "inherit"] };
  const output = execFileSync("cargo", [...args, "--message-format", "json-render-diagnostics"], options);
  const files = output
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).filenames ?? []);
  return readFileSync(files.findLast((file) => file.endsWith(".wasm")));
}

/**
 * @param {string} entry
 * @param {Record<string, unknown>} [constants] What src/built.d.ts declares.
 * @returns {Promise<string>}
 */
async function bundle(entry, constants = {}) {
  const define = Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]));
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target: "es2023",
    define,
  });
  return outputFiles[0].text;
}

const names = readdirSync("../../examples", { recursive: true }).filter((name) => /\.(dom|hanoi|cards)$/.test(name));
const EXAMPLES = names
  .sort()
  .map((name) => ({ name: name.replaceAll("\\", "/"), text: readFileSync(`../../examples/${name}`, "utf8") }));
const pieces = {
  PLAYER: readFileSync("../player/player.html", "utf8"),
  STYLE: `<style>${await bundle("src/page.css")}</style>`,
  CORE: `<script id="core" type="text/plain">${gzipSync(buildCore(), { level: 9 }).toString("base64")}</script>`,
  SCRIPT: `<script>${await bundle("src/main.ts", { EXAMPLES, WORKER: await bundle("src/worker.ts") })}</script>`,
};
const page = readFileSync("src/page.html", "utf8").replace(/<!-- ([A-Z]+) -->/g, (_, name) => pieces[name]);
mkdirSync("dist", { recursive: true });
writeFileSync("dist/index.html", page);

const size = gzipSync(page).length;
console.log(`dist/index.html has ${size.toLocaleString("en-US")} bytes gzipped.`);
if (size > MOST_BYTES_GZIPPED) throw new Error("the page is larger than its limit");
