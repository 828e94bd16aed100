// Whole jobs of editing, and the keys and tools that they need.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, Workbench } from "./workbench.mjs";

const editor = new Workbench();
const manual = (name) => readFileSync(`../../docs/${name}.md`, "utf8");
const status = () => editor.page.locator(".statusbar").innerText();
const expectStatus = (pattern) => eventually(async () => assert.match(await status(), pattern));
const NAMES = { "→": "ArrowRight", "←": "ArrowLeft", "↑": "ArrowUp", "↓": "ArrowDown", Ctrl: "Control", G: "g" };

/** Presses keys as the tutorial writes them: `text`, **a command**, or Key×times. */
async function replay(keys) {
  for (const [, typed, command, key, times] of keys.matchAll(/`(.+?)`|\*\*(.+?)\*\*|([^\s×]+)(?:×(\d+))?/g)) {
    if (typed) await editor.page.keyboard.type(typed);
    if (command) await editor.run(command);
    const chord = key?.split("+").map((name) => NAMES[name] ?? name);
    for (let time = 0; chord && time < (times ?? 1); time++) await editor.page.keyboard.press(chord.join("+"));
    if (key === "Escape") await eventually(async () => assert.doesNotMatch(await status(), /DRAW/));
    await sleep(key === "Ctrl+." ? 2000 : 300 + 40 * (times ?? 0));
  }
}

before(() => editor.start());
afterEach((context) => editor.screenshot(context.name.replace(/\W+/g, "-")));
after(() => editor.stop());

test("the tutorial is replayed key by key", async () => {
  await editor.open("or.dom", "");
  const parts = [...manual("tutorial").matchAll(/^\| [^|]+ \| (.+) \| `.+` \|$|^```text or.dom\n([^`]+)/gm)];
  for (const [, keys, text] of parts) await (keys ? replay(keys) : editor.expectSource(text));
  await editor.expectSquiggles("error", 0);
  assert.ok(parts.length > 15);
});

test("a key that changes nothing still moves, and none shifts the row", async () => {
  await editor.open("keys.dom", "D|||  -\n");
  await replay("**Topple: Draw** → `|` → Tab Space Enter×3");
  await expectStatus(/DRAW at line 4, column 6/);
  assert.equal(await editor.page.locator(".tab.dirty").count(), 0);
  await replay("Alt+↑×3 Alt+←×4 Delete");
  const keyboard = await editor.page.context().newCDPSession(editor.page);
  await keyboard.send("Input.imeSetComposition", { text: "´", selectionStart: 1, selectionEnd: 1 });
  await keyboard.send("Input.insertText", { text: "é" });
  await expectStatus(/a cell is one of/);
  await editor.expectSource("D ||  -\n");
  await replay("`|`");
  await eventually(async () => assert.doesNotMatch(await status(), /a cell is one of/));
});

test("Backspace takes back only the mode's own steps", async () => {
  await editor.open("back.dom", "D|\n");
  await replay("End `|` ← **Topple: Draw** → Ctrl+z Backspace");
  await expectStatus(/no step of the draw mode/);
  await editor.expectSource("D||\n");
  await replay("Ctrl+y");
  await editor.expectSource("D|||\n");
});

test("a gate is selected whole, a symmetric one is mirrored, and a route's start follows its domino", async () => {
  await editor.open("gate.dom", "|||/\n    ||||\n|||\\\n\nD|   ||\n");
  await replay("**Topple: Select Gate**");
  await editor.choose("Topple: Rotate or Mirror", "top to bottom");
  assert.doesNotMatch(await status(), /Topple: /);
  await replay("Ctrl+k Shift+→ Escape Ctrl+G `5:2` Enter **Topple: Route from Here** Ctrl+Home Enter");
  await replay("Ctrl+G `6:6` Enter **Topple: Route from Here**");
  await eventually(async () => assert.match(await editor.text(), /\n {5}\|{4}\n \|{3}\\\n\nD\|{6}\n$/));
});

test("the panel is enough to build with, also with the file's tab closed", async () => {
  await editor.open("panel.dom", "@inputs 11\n\n|||/\n    ||||\n|||\\\n");
  const player = await editor.play();
  const use = async (tool, ...cells) => {
    await player.locator(`#${tool}`).click();
    await editor.drag(player, ...cells);
  };
  const layout = async () => [
    await player.locator("#stage").getAttribute("data-view"),
    await player.locator("#play").boundingBox(),
  ];
  await use("stamp", [3, 2]);
  await eventually(async () => assert.match(await player.locator("#refusal").innerText(), /is in the way/));
  const before = await layout();
  await player.locator("#inputs button", { hasText: "In 2" }).click();
  await editor.expectLine(1, /^@inputs 10/);
  assert.deepEqual(await layout(), before);
  await use("select", [4, 6]);
  await editor.drag(player, [4, 6], [5, 8]);
  await use("erase", [5, 9], [5, 10]);
  await use("push", [8, 3]);
  await editor.drag(player, [8, 3]);
  await editor.expectSource("@inputs 10\n\n\n  |||/\n      ||\n  |||\\\n\n  C\n");
  await player.locator("#undo").click();
  await editor.expectLine(8, /^ {2}D/);
  await player.locator("#redo").click();
  await editor.expectLine(8, /^ {2}C/);

  await editor.saveAll();
  await editor.page
    .locator(".tab", { hasText: /^panel.dom/ })
    .first()
    .click({ button: "middle" });
  await use("erase", [8, 3]);
  await eventually(async () => assert.match(await player.locator("#summary").innerText(), /^10 dominoes/));
  await use("view", [4, 3]);
  await sleep(1000);
  assert.ok(await player.locator("#stage").isVisible());
});

test("Escape drops a route's start, a refused number of ticks does not, and a paste overwrites", async () => {
  await editor.open("least.dom", "D|   ||\n\n-//-\n");
  await replay("→ **Topple: Route from Here** Escape →×4 **Topple: Route from Here**");
  await expectStatus(/now go to the domino/);
  await replay("Escape ←×4 **Topple: Route from Here** →×4 **Topple: Route in a Number of Ticks** `1` Enter");
  await expectStatus(/takes at least/);
  await replay("**Topple: Route in a Number of Ticks** `4` Enter");
  await editor.expectSource("D||||||\n\n-//-\n");
  await editor.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await replay("Ctrl+G `3:2` Enter Shift+→×2 Ctrl+c Ctrl+G `1:3` Enter **Topple: Draw** Ctrl+v");
  await editor.expectSource("D|//|||\n\n-//-\n");
});

test("the panel shows only the present file, keeps its keys, saves, and follows a rename", async () => {
  await editor.open("fresh.hanoi", "disks 2\nA -> C\nA -> C\n");
  const shown = async (player) => {
    await player.locator("#end").click();
    await sleep(300);
    return player.locator("#player").innerText();
  };
  const fresh = await shown(await editor.play());
  await editor.open("proved.dom", "@in a\n@out y\n@spec y = a\n||||\n");
  const player = await editor.play();
  await player.locator("#inputs button").click();
  await editor.expectLine(4, /^@inputs a=0/);
  await editor.page.keyboard.press("Control+z");
  await editor.expectLine(4, /^\|{4}/);
  await sleep(1000);
  await editor.page.keyboard.press("Control+y");
  await editor.expectLine(4, /^@inputs a=0/);
  await sleep(1000);
  await editor.page.keyboard.press("Control+s");
  await eventually(() => assert.match(readFileSync(join(editor.folder, "proved.dom"), "utf8"), /@inputs a=0/));

  await editor.focusText();
  await editor.pick(join(editor.folder, "fresh.hanoi"), "fresh.hanoi");
  await eventually(async () => assert.equal(await shown(player), fresh));
  assert.doesNotMatch(fresh, /Proved|Draw/);
  await editor.renameOpenFile("renamed.hanoi");
  await editor.page.locator(".tab", { hasText: "Play renamed.hanoi" }).waitFor();
  await eventually(async () => assert.equal(await shown(player), fresh));
});

test("a move is played in the panel by keys and by clicks, refused there, and taken back", async () => {
  await editor.open("hand.hanoi", "disks 2\n");
  const player = await editor.play();
  const stage = player.locator("#stage");
  await player.locator("#tip", { hasText: "Drag a disk" }).waitFor();
  await stage.focus();
  await editor.page.keyboard.type("1212");
  await player.locator("#refusal", { hasText: "cannot go on the smaller disk 1" }).waitFor();
  await editor.expectLine(2, /^A -> B/);
  const [left, top, scale] = JSON.parse(await stage.getAttribute("data-view"));
  for (const x of [4, 20]) await stage.click({ position: { x: (x - left) * scale, y: (-1 - top) * scale } });
  await editor.expectLine(3, /^A -> C/);
  await player.locator("#undo").click();
  await editor.expectLine(3, /^$/);
});

/** A plain model of the text: its dominoes by "line:column". */
function cellsOf(text, down = 0, right = 0) {
  const cells = text
    .split("\n")
    .flatMap((line, index) =>
      [...line.replace(/[;@].*/, "").matchAll(/\S/g)].map((found) => [
        `${index + 1 + down}:${found.index + 1 + right}`,
        found[0],
      ]),
    );
  return Object.fromEntries(cells);
}

const without = (cells, ...places) =>
  Object.fromEntries(Object.entries(cells).filter(([place]) => !places.includes(place)));

/** Each gives its keys in the draw mode, the cells that it leaves unless it is refused, and whether it may add more. */
const STEPS = [
  (cells, line, column) => ["`\\`", { ...cells, [`${line}:${column}`]: "\\" }],
  (cells, line, column) => ["Delete", without(cells, `${line}:${column}`)],
  (cells, line, column) => ["→", without(cells, `${line}:${column}`, `${line}:${column + 1}`), true],
  (cells, line, column) => [
    "**Topple: Stamp** `or` Enter",
    { ...cells, ...cellsOf("|||/\n    ||||\n|||\\", line - 1, column - 1) },
  ],
  (cells) => ["Ctrl+s", cells],
  (cells) => ["Ctrl+z Ctrl+y", cells],
];

test("a random walk follows a plain model, and is undone text by text", async () => {
  const start = "; gates\n@table 0,1,1,1\n@inputs 11\n\n|||/      ; a\n    ||||\n|||\\\n\n\n; more\n\n   |||\n";
  const causes = [
    ...manual("drawing")
      .split("## Refusals")[1]
      .split("## ")[0]
      .matchAll(/"(.+?)"/g),
  ];
  const seen = [start];
  let [seed, at] = [7, [1, 1]];
  const random = (least, most) => {
    seed = (seed * 48271) % 2147483647;
    return least + Math.floor((seed / 2147483647) * (most - least + 1));
  };
  const settle = async (expected, mayAdd) => {
    const [text, refusal] = [await editor.text(), (await status()).match(/Topple: (.*)/)?.[1]];
    const cells = cellsOf(text);
    if (refusal) assert.ok(text === seen.at(-1) && causes.some(([, cause]) => refusal.includes(cause)), refusal);
    else assert.deepEqual(cells, mayAdd ? { ...cells, ...expected } : expected);
    assert.deepEqual(text.match(/;.*/g), start.match(/;.*/g));
    const fresh = execFileSync("sh", ["-c", "server/topple check - --language domino; true"], { input: text });
    const lens = await editor.page.locator(".codelens-decoration").innerText();
    assert.ok(lens.replace(/\s/g, " ").includes(String(fresh).match(/^-: (.*)/m)[1]), lens);
    if (text !== seen.at(-1)) seen.push(text);
    const [, line, column] = (await status()).match(/DRAW at line (\d+), column (\d+)/);
    at = [Number(line), Number(column)];
  };
  const go = async (line, column) => {
    const [down, right] = [line - at[0], column - at[1]];
    await replay(`Alt+${down < 0 ? "↑" : "↓"}×${Math.abs(down)} Alt+${right < 0 ? "←" : "→"}×${Math.abs(right)}`);
    await expectStatus(new RegExp(`DRAW at line ${line}, column ${column}\\b`));
    at = [line, column];
  };

  await editor.open("walk.dom", start);
  await replay("**Topple: Draw**");
  await go(6, 8);
  await replay("**Topple: Route from Here**");
  await go(12, 4);
  await replay("**Topple: Route from Here**");
  await eventually(() => settle(cellsOf(start), true));
  for (let step = 0; step < 24; step++) {
    await go(random(4, 14), random(1, 24));
    const [keys, expected, mayAdd] = STEPS[random(0, STEPS.length - 1)](cellsOf(seen.at(-1)), ...at);
    await replay(keys);
    await sleep(300);
    await eventually(() => settle(expected, mayAdd));
  }
  assert.ok(seen.length > 6, seen.join("\n"));
  for (const text of seen.reverse().slice(1)) {
    await replay("Ctrl+z");
    await editor.expectSource(text);
  }
});
