// For every example, the page must show what the real server and the real command say.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-jsonrpc/node";
import { eventually, launch, Visit } from "../visit.mjs";

const LANGUAGES = { dom: "domino", hanoi: "hanoi", cards: "cards" };

async function askServer(path, text) {
  const process = spawn("topple", ["lsp"]);
  const server = createMessageConnection(process.stdout, process.stdin);
  const published = new Promise((resolve) => server.onNotification("textDocument/publishDiagnostics", resolve));
  server.listen();
  await server.sendRequest("initialize", { capabilities: {} });
  const textDocument = {
    uri: pathToFileURL(path).href,
    languageId: LANGUAGES[path.split(".").at(-1)],
    version: 1,
    text,
  };
  await server.sendNotification("textDocument/didOpen", { textDocument });
  const range = { start: { line: 0, character: 0 }, end: { line: 9999, character: 0 } };
  const hints = await server.sendRequest("textDocument/inlayHint", { textDocument, range });
  const timeline = await server.sendRequest("topple/timeline", { textDocument });
  const { diagnostics } = await published;
  server.dispose();
  process.kill();
  const shown = ({ range: { start }, code, message }) =>
    `${code} ${start.line + 1}:${start.character + 1} ${message.replaceAll("`", "")}`;
  const result =
    timeline?.summary ??
    JSON.parse(spawnSync("topple", ["check", path, "--format", "json"]).stdout).files[0].summary.stack.join();
  return { diagnostics: diagnostics.map(shown).sort(), hints: hints.map(({ label }) => label), result };
}

function readPage() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  return {
    diagnostics: all("#problems [data-code]")
      .map((item) => `${item.dataset.code} ${item.firstChild.textContent}`)
      .sort(),
    hints: all(".hint").map((hint) => hint.textContent),
    result: document.querySelector("#player[hidden]")
      ? all("#stacks li:last-child .card")
          .map((card) => card.textContent)
          .join()
      : all("#summary")[0].textContent,
  };
}

test("the diagnostics, hints and result of every example are the server's", async (context) => {
  const browser = await launch();
  context.after(() => browser.close());
  // The editor only draws the lines that are on the screen.
  const visit = await Visit.start(browser, { viewport: { width: 2400, height: 7000 }, reducedMotion: "reduce" });
  const names = readdirSync("../../examples", { recursive: true }).filter((name) => name.includes("."));
  assert.ok(names.length > 15);
  for (const name of names) {
    const path = resolve("../../examples", name);
    const expected = await askServer(path, readFileSync(path, "utf8"));
    await visit.example(name);
    await eventually(async () => assert.deepEqual(await visit.page.evaluate(readPage), expected, name));
  }
  await visit.end();
});
