// node test/latency.mjs CIRCUIT, after `npm run build`, and `npm run package` in ../vscode.
// Prints the median time from a key to the hint that shows its effect, here and in VS Code, and fails if the page is slower.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, Visit } from "./visit.mjs";

const ROUNDS = 15;
const [LINE, COLUMN] = [9, 3];
const path = resolve(process.argv[2]);

/** Runs in the page. Gives the time from the next key to the frame that shows the new hint. */
function watch([line, column, cell]) {
  const isShown = () => {
    const text = document.querySelectorAll(".cm-line")[line - 1].querySelector(".hint")?.textContent ?? "";
    return text[text.indexOf("│") + column] === (cell === "|" ? "#" : cell);
  };
  window.latency = new Promise((resolve) => {
    const poll = (start) => (isShown() ? resolve(performance.now() - start) : requestAnimationFrame(() => poll(start)));
    addEventListener("keydown", ({ timeStamp }) => requestAnimationFrame(() => poll(timeStamp)), {
      once: true,
      capture: true,
    });
  });
}

async function measure(visit, name, text) {
  const { keyboard } = visit.page;
  await visit.open([name, text]);
  await visit.expect(".hint", /│#/);
  await visit.page.locator(".cm-content").press("Control+Home");
  for (const key of [...Array(LINE - 1).fill("ArrowDown"), ...Array(COLUMN - 1).fill("ArrowRight")])
    await keyboard.press(key);
  const times = [];
  for (let round = 0; round <= ROUNDS; round++) {
    const cell = round % 2 ? "|" : "-";
    await keyboard.press("Shift+ArrowRight");
    await sleep(1500);
    await visit.page.evaluate(watch, [LINE, COLUMN, cell]);
    await keyboard.press(cell);
    times.push(await visit.page.evaluate(() => window.latency));
    await keyboard.press("ArrowLeft");
  }
  return times.sort((a, b) => a - b)[ROUNDS >> 1];
}

const browser = await launch();
const visit = await Visit.start(browser);
const small = await measure(visit, "small.dom", `D${"|".repeat(38)}\n`.repeat(25));
const large = await measure(
  visit,
  "circuit.dom",
  readFileSync(path, "utf8").replace("/", "C").replaceAll("\n|", "\nD"),
);
await browser.close();

const report = execFileSync("node", ["test/latency.mjs", path], { cwd: "../vscode", encoding: "utf8" });
const [smallThere, , largeThere] = [...report.matchAll(/hint after (\d+)/g)].map(([, time]) => Number(time));
console.log(
  `${report}The page: a small grid's hint after ${small.toFixed(0)} ms, the circuit's after ${large.toFixed(0)} ms`,
);
process.exitCode = Number(small > smallThere || large > largeThere);
