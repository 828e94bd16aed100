// Builds topple.vsix with the server inside. Arguments: VS Code's name for the platform, and a built server.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

/** @returns {string} The path of the program. */
function buildServer() {
  const args = ["build", "--release", "--locked", "--bin", "topple", "--message-format", "json-render-diagnostics"];
  const output = execFileSync("cargo", args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
  const messages = output.trim().split("\n");
  return messages.map((line) => JSON.parse(line).executable).findLast(Boolean);
}

const [target = `${process.platform}-${process.arch}`, server = buildServer()] = process.argv.slice(2);
rmSync("server", { recursive: true, force: true });
mkdirSync("server");
copyFileSync(server, target.startsWith("win32") ? "server/topple.exe" : "server/topple");
copyFileSync("../../LICENSE", "LICENSE");

const common = { bundle: true, minify: true, target: "es2023" };
await build({ ...common, entryPoints: ["src/extension.ts"], outdir: "dist", platform: "node", external: ["vscode"] });
await build({ ...common, entryPoints: ["src/webview.ts", "media/webview.css"], outdir: "dist", entryNames: "[name]" });
copyFileSync("../player/player.html", "dist/player.html");
await createVSIX({ packagePath: "topple.vsix", target, dependencies: false, allowMissingRepository: true });
