// node test/latency.mjs CIRCUIT, after `npm run package`.
// Prints the median time from a key to the hint that shows its effect, in the circuit and in a small grid.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Workbench } from "./workbench.mjs";

const ROUNDS = 15;
const [LINE, COLUMN] = [9, 3];

const circuit = readFileSync(process.argv[2], "utf8").replace("/", "C").replaceAll("\n|", "\nD");
const editor = new Workbench();

/** Runs in the page. Gives the times from the next key to the frames that show the new cell and the new hint. */
function watch([line, column, cell]) {
  const shown = () => {
    const lines = [...document.querySelectorAll(".editor-instance .view-line")];
    return lines.sort((a, b) => Number.parseInt(a.style.top, 10) - Number.parseInt(b.style.top, 10))[line - 1]
      .textContent;
  };
  const hinted = (text) => text[text.indexOf("│") + column] === (cell === "|" ? "#" : cell);
  window.latency = new Promise((resolve) => {
    const poll = (start, typed) => {
      const [text, now] = [shown(), performance.now() - start];
      const seen = typed ?? (text[column - 1] === cell ? now : undefined);
      if (seen !== undefined && hinted(text)) resolve([seen, now]);
      else requestAnimationFrame(() => poll(start, seen));
    };
    addEventListener("keydown", ({ timeStamp }) => poll(timeStamp), { once: true, capture: true });
  });
}

async function measure(name) {
  const times = [];
  await editor.goTo(LINE, COLUMN);
  for (let round = 0; round <= ROUNDS; round++) {
    const cell = round % 2 ? "|" : "-";
    await editor.page.keyboard.press("Shift+ArrowRight");
    await sleep(1500);
    await editor.page.evaluate(watch, [LINE, COLUMN, cell]);
    await editor.page.keyboard.press(cell);
    times.push(await editor.page.evaluate(() => window.latency));
    await editor.page.keyboard.press("ArrowLeft");
  }
  const median = (index) =>
    times
      .map((time) => time[index])
      .sort((a, b) => a - b)
      [ROUNDS >> 1].toFixed(0);
  console.log(`${name}: the cell after ${median(0)} ms, its hint after ${median(1)} ms`);
}

await editor.start();
try {
  await editor.open("small.dom", `D${"|".repeat(38)}\n`.repeat(25));
  await editor.expectLine(LINE, /│###/);
  await measure("A small grid");
  await editor.open("circuit.dom", circuit);
  await editor.expectLine(LINE, /│###/);
  await measure("The circuit");
  await editor.play();
  await editor.focusText();
  await measure("The circuit, with the panel open");
} finally {
  await editor.stop();
}
