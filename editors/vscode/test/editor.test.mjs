import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, Workbench } from "./workbench.mjs";

const editor = new Workbench();
const example = (name) => readFileSync(`../../examples/${name}`, "utf8");
const expectText = (locator, pattern) => eventually(async () => assert.match(await locator.innerText(), pattern));
const press = (key) => editor.page.keyboard.press(key);

before(() => editor.start());
afterEach((context) => editor.screenshot(context.name.replace(/\W+/g, "-")));
after(() => editor.stop());

test("the snippets are the example gates", () => {
  for (const [name, { body }] of Object.entries(JSON.parse(readFileSync("snippets/domino.json", "utf8")))) {
    const gate = example(`../tests/data/gates/${name}.dom`)
      .replace(/^[;@].*\n/gm, "")
      .replace(/^\n/, "");
    assert.equal(`${body.join("\n").replaceAll("\\\\", "\\")}\n`, gate);
  }
});

test("a lock has a squiggle and a hover", async () => {
  await editor.open("race.dom", example("race.dom"));
  await editor.expectSquiggles("warning", 1);
  await editor.goTo(6, 23);
  await editor.command("Show or Focus Hover");
  await expectText(editor.page.locator(".monaco-hover:visible"), /Locked at tick 25[\s\S]*→###### +-←/);
});

test("hints line up and are whole on a wide grid", async () => {
  await editor.open("wide.dom", `D${"|".repeat(59)}\n\n  --\n`);
  await editor.expectLine(1, /│#{60}$/);
  await editor.expectLine(3, /│ {2}--$/);
  const bars = await editor.page.$$eval(".editor-instance .view-line span span", (spans) =>
    spans.flatMap((span) => {
      const at = span.textContent.indexOf("│");
      if (at < 0) return [];
      const range = new Range();
      range.setStart(span.firstChild, at);
      range.setEnd(span.firstChild, at + 1);
      return [range.getBoundingClientRect().left];
    }),
  );
  assert.equal(bars.length, 3);
  assert.ok(Math.max(...bars) - Math.min(...bars) < 1, `the bars are at ${bars}`);
});

test("a quick fix applies", async () => {
  await editor.open("fix.dom", "D|│|\n");
  await editor.expectSquiggles("error", 1);
  await editor.goTo(1, 3);
  await editor.applyAction("Replace with");
  await editor.expectLine(1, /^D\|\|\| +│####$/);
  await editor.expectSquiggles("error", 0);
});

test("a chain is followed and repaired", async () => {
  await editor.open("chain.dom", "D||-||\n");
  await editor.expectLine(1, /│###-\|\|$/);
  await editor.goTo(1, 6);
  for (const column of [4, 3, 2]) {
    await editor.command("Go to Definition");
    await editor.expectCursor(1, column);
  }
  await editor.goTo(1, 4);
  await editor.applyAction("3 more fall");
  await editor.expectLine(1, /│######$/);
});

test("a lens switches an input", async () => {
  await editor.open("xor.dom", example("../tests/data/gates/xor.dom"));
  await expectText(editor.page.locator(".codelens-decoration"), /Outputs:\s0/);
  await editor.lens("Input 2: on").click();
  await editor.expectLine(4, /^@inputs 10/);
  await expectText(editor.page.locator(".codelens-decoration"), /Outputs:\s1.*Input\s2:\soff/s);
});

test("a Hanoi script shows its errors after a save", async () => {
  await editor.open("moves.hanoi", "disks 2\nA -> B\nA -> C\nB -> C");
  await editor.expectLine(4, /optimal/);
  await editor.goTo(4, 1);
  await press("Shift+End");
  await press("Delete");
  await editor.expectSquiggles("info", 1);
  await press("Control+s");
  await editor.expectSquiggles("error", 1);
  await editor.page.keyboard.insertText("C -> B");
  await press("Control+s");
  await editor.expectLine(4, /illegal at move 3/);
  await editor.expectSquiggles("error", 1);
});

test("a card script has hints", async () => {
  await editor.open("trick.cards", example("trick.cards"));
  await editor.expectLine(6, /^remove top +→ 3 9 5$/);
});

test("the panel steps, follows an edit and jumps to the source", async () => {
  await editor.open("wire.dom", "D||||||\n");
  const player = await editor.play();
  const status = player.locator("#status");
  await expectText(status, /At rest/);
  await player.locator("#start").click();
  await expectText(status, /Ready/);
  const picture = () => player.locator("#stage").evaluate((canvas) => canvas.toDataURL());
  const standing = await picture();
  await player.locator("#step").click();
  await press("ArrowRight");
  await press("ArrowRight");
  await expectText(status, /Tick 2 of 6/);
  await press("ArrowLeft");
  await expectText(status, /Tick 1 of 6/);
  assert.notEqual(await picture(), standing);

  await player.locator("#stage").click();
  await editor.focusText();
  await editor.expectCursor(1, 4);
  await editor.page.keyboard.insertText("||");
  await expectText(status, /Tick 1 of 8/);
  await expectText(player.locator("#summary"), /9 fallen/);
});

/** The present move is in the middle of the row below the pegs. */
async function clickPresentMove(player) {
  const stage = player.locator("#stage");
  const [left, top, scale] = JSON.parse(await stage.getAttribute("data-view"));
  await stage.click({ position: { x: (12 - left) * scale, y: (3.6 - top) * scale } });
}

test("the panel plays pegs, and a move leads to its line", async () => {
  await editor.open("pasted.hanoi", example("pasted.hanoi"));
  const player = await editor.play();
  await player.locator("#scrubber").fill("3");
  await expectText(player.locator("#status"), /Move 3 of 8/);
  await clickPresentMove(player);
  await editor.focusText();
  await editor.expectCursor(4, 1);
  await press("ArrowDown");
  await expectText(player.locator("#status"), /Move 4 of 8/);
});

test("Space plays after a click on a domino or a button, and types nothing", async () => {
  await editor.open("space.dom", `D${"|".repeat(40)}\n`);
  const player = await editor.play();
  for (const target of ["#stage", "#step"]) {
    await player.locator("#start").click();
    await player.locator(target).click();
    await expectText(player.locator("#play"), /Play/);
    await sleep(500);
    await press(" ");
    await expectText(player.locator("#play"), /Pause/);
  }
  await editor.expectLine(1, /^D\|{40} +│#{41}$/);
});

test("the scene cannot be zoomed or panned out of sight", async () => {
  await editor.open("zoom.dom", "D||||||\n");
  const player = await editor.play();
  await player.locator("#end").click();
  for (let times = 0; times < 25; times++) for (const key of ["-", "Shift+ArrowLeft"]) await press(key);
  const countPainted = (canvas) =>
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.filter(Boolean).length / 4;
  await sleep(500);
  assert.ok((await player.locator("#stage").evaluate(countPainted)) > 500);
});

test("the panel keeps its place through a half-typed edit, a restart and a reload", async () => {
  await editor.open("kept.dom", `D${"|".repeat(20)}\n`);
  const player = await editor.play();
  await player.locator("#scrubber").fill("15");
  await editor.focusText();
  await editor.goTo(1, 4);
  await editor.page.keyboard.insertText(" ");
  await expectText(player.locator("#status"), /At rest/);
  await press("Backspace");
  await expectText(player.locator("#status"), /Tick 14 of 20/);

  await editor.command("Topple: Restart Server");
  await editor.page.keyboard.insertText("|");
  await expectText(player.locator("#status"), /Tick 14 of 21/);
  await editor.saveAll();
  await editor.command("Developer: Reload Window");
  await editor.page.waitForEvent("load");
  await expectText(player.locator("#summary"), /22 fallen/);
});

test("the panel tries an illegal move, and finds a move in a list on one line", async () => {
  await editor.open("list.hanoi", "disks 3\n[[1, 0, 2], [2, 0, 1], [3, 0, 1]]\n");
  const player = await editor.play();
  await player.locator("#scrubber").fill("2");
  await clickPresentMove(player);
  await editor.focusText();
  await editor.expectCursor(2, 13);
  await player.locator("#end").click();
  await expectText(player.locator("#status"), /Move 3 is illegal/);
});

for (const [name, header, moves] of [
  ["a scrambled puzzle", "start 3 / 2 1 / -\ngoal 1 / - / 3 2\n", 3],
  ["an adjacent puzzle", "disks 2\nrules adjacent\n", 8],
]) {
  test(`${name} is solved by completion alone`, async () => {
    await editor.open(`${name.split(" ")[1]}.hanoi`, header);
    await editor.lens("Play").waitFor();
    await editor.goTo(3, 1);
    for (let line = 3; line < 3 + moves; line++) {
      await press("Control+Space");
      await editor.page.locator(".suggest-widget.visible .monaco-list-row.focused").waitFor();
      await press("Tab");
      await editor.expectLine(line, /^\w -> \w +disk/);
      await press("End");
      await press("Enter");
    }
    await editor.expectLine(2 + moves, /optimal/);
    const player = await editor.play();
    await player.locator("#start").click();
    await expectText(player.locator("#status"), new RegExp(`Move 0 of ${moves}`));
    await editor.focusText();
    await editor.goTo(3, 1);
    await editor.command("Show or Focus Hover");
    await expectText(editor.page.locator(".monaco-hover:visible"), /goal/i);
  });
}

async function expectHalfAdder(name) {
  await eventually(async () => {
    await editor.saveAll();
    const path = join(editor.folder, name);
    const table = spawnSync("server/topple", ["table", "--format", "compact", path], { encoding: "utf8" }).stdout;
    assert.equal(table, "00,01,01,10\n", readFileSync(path, "utf8"));
  }, 15_000);
}

async function pressEach(...runs) {
  for (const [key, times] of runs) for (let time = 0; time < times; time++) await press(key);
}

test("a half adder is stamped, drawn and routed in the text, then moved, and that is undone", async () => {
  await editor.open("text.dom", "");
  await editor.command("Topple: Draw");
  await expectText(editor.page.locator(".statusbar"), /DRAW/);
  await pressEach(["Enter", 4]);
  await expectText(editor.page.locator(".statusbar"), /DRAW at line 5, column 1/);
  await editor.choose("Topple: Stamp", "xor");
  await editor.expectLine(6, /^\|{4}\/-/);
  await pressEach(["Enter", 1], ["Alt+ArrowRight", 1], ["PageUp", 1], ["ArrowUp", 4], ["ArrowRight", 14]);
  await pressEach(["PageDown", 1], ["ArrowDown", 7], ["ArrowRight", 4], ["Enter", 2], ["|", 1]);
  await pressEach(["Alt+ArrowUp", 3], ["Alt+ArrowLeft", 9], ["ArrowRight", 3]);
  await pressEach(["ArrowDown", 1], ["Backspace", 1], ["PageUp", 1]);
  await editor.expectLine(8, /\\\s*-/);
  await pressEach(["Enter", 1], ["Alt+ArrowLeft", 5], ["/", 1], ["Alt+ArrowLeft", 1]);
  await editor.expectCursor(8, 13);
  await press("Escape");
  await editor.run("Topple: Route from");
  await pressEach(["ArrowDown", 3], ["End", 1], ["ArrowLeft", 1]);
  await editor.expectCursor(11, 22);
  await editor.run("Topple: Route from");
  await expectHalfAdder("text.dom");

  await press("Control+a");
  await pressEach(["Control+k", 1], ["Shift+ArrowRight", 1]);
  await editor.expectLine(6, /^ \|\\/);
  await press("Control+z");
  await editor.expectLine(6, /^\|\\/);
});

test("a box selection is mirrored twice by its code action", async () => {
  await editor.open("box.dom", "D||/ ||\n   - --\n");
  await editor.expectLine(1, /│/);
  await editor.goTo(1, 1);
  await editor.command("Add Cursor Below");
  await pressEach(["Shift+ArrowRight", 4]);
  await editor.choose("Topple: Rotate or Mirror", "left to right");
  await editor.expectLine(2, /^- {4}--/);
  await press("Control+.");
  const row = editor.page.locator(".action-widget .monaco-list-row", { hasText: "selection left" }).first();
  await row.hover({ force: true });
  await row.click({ force: true });
  await editor.expectLine(1, /^D\|\|\/ \|\|/);
  await editor.expectLine(2, /^ {3}- --/);
});

test("a half adder is drawn and routed in the panel", async () => {
  await editor.open("panel.dom", "\n\n\n\n");
  await editor.goTo(5, 1);
  await editor.choose("Topple: Stamp", "xor");
  await editor.expectLine(6, /^\|{4}\/-/);
  const player = await editor.play();
  await player.locator("#draw").click();
  const drag = (...cells) => editor.drag(player, ...cells.map(([line, column]) => [line + 1, column + 1]));
  await drag([5, 1], [4, 2], [0, 2], [0, 16], [1, 17], [8, 17], [8, 21]);
  await drag([7, 13], [7, 16]);
  // Each click turns a domino, or sets one up.
  for (const cell of [
    [7, 12],
    [7, 16],
    [7, 16],
    [7, 16],
    [10, 21],
  ])
    await drag(cell);
  await drag([7, 12], [10, 21]);
  await expectHalfAdder("panel.dom");
});

test("a wrong table leads to its cell, and the first fix repairs it", async () => {
  await editor.open(
    "broken.dom",
    example("../tests/data/gates/half-adder.dom").replace("|||||||||||||", "||||||-||||||"),
  );
  await editor.expectSquiggles("error", 1);
  await editor.goTo(3, 18);
  await press("Control+.");
  await expectText(editor.page.locator(".action-widget .monaco-list-row.action").first(), /line 5, column 11/);
  await editor.applyAction("the table holds");
  await editor.expectSquiggles("error", 0);
});

test("a table is built, and a circuit is shrunk", async () => {
  await editor.open("not.dom", "@table 1,0\n");
  await editor.expectSquiggles("error", 1);
  await editor.applyAction("Build a circuit");
  await editor.expectLine(2, /^\/+ +│#+$/);
  await editor.expectSquiggles("error", 0);

  await editor.open("wire.dom", "@table 0,1\n||||||||| ; wire\n");
  await editor.expectLine(2, /│#########$/);
  await editor.applyAction("Shrink the circuit");
  await editor.expectLine(2, /^\|\| +; wire +│##$/);
});

test("a build shows progress, lets another file be edited, and is cancelled", async () => {
  await editor.open("slow.dom", `@table ${"011,101,110,000,111,010,".repeat(10)}001,100,010,111\n`);
  await editor.expectSquiggles("error", 1);
  writeFileSync(join(editor.folder, "other.dom"), "D|\n");

  await editor.applyAction("Build a circuit");
  const progress = editor.page.locator('[id="status.progress"]');
  await expectText(progress, /dominoes so far/);
  await press("Control+s");
  await editor.pick(join(editor.folder, "other.dom"), "other.dom");
  await editor.expectLine(1, /│##$/);
  await press("End");
  await press("|");
  await editor.expectLine(1, /│###$/);
  await progress.click();
  const cancel = editor.page.locator(".notification-list-item .monaco-button", { hasText: "Cancel" });
  await cancel.waitFor();
  await editor.screenshot("building");
  await cancel.click();
  await expectText(editor.page.locator(".monaco-workbench"), /The best so far is a circuit/);
  await editor.command("Notifications: Clear All Notifications");
});

test("the switches stay in sight beside a long table", async () => {
  await editor.open("long.dom", `@inputs 000000\n${"| |\n\n".repeat(6)}`);
  const { x, width } = await editor.lens("Input 6").boundingBox();
  assert.ok(x + width < editor.page.viewportSize().width);
});

test("the old side of a diff has no problems", async () => {
  const git = (...words) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...words], { cwd: editor.folder });
  writeFileSync(join(editor.folder, "diff.dom"), "D|?|\n");
  git("init");
  git("add", "diff.dom");
  git("commit", "--message", "A grid");
  await editor.open("diff.dom", "D|A\n");
  await eventually(async () => {
    await editor.command("Git: Open Changes");
    await editor.page.locator(".monaco-diff-editor .original .view-line", { hasText: "?" }).waitFor({ timeout: 3000 });
  }, 90_000);
  await eventually(async () => assert.ok(await editor.page.locator(".squiggly-warning").count()));
  await sleep(1000);
  await editor.expectSquiggles("error", 0);
});

test("the panel plays a huge circuit", async () => {
  const corpus = process.env.TOPPLE_CORPUS;
  const wires = `D${"|".repeat(1600)}\n${"\n".repeat(8)}`.repeat(98);
  const circuit = corpus && readFileSync(`${corpus}/circuits/38-3-bit-multiplier.dom`, "utf8");
  await editor.open("huge.dom", circuit ? circuit.replace("/", "C").replace(/^\|/gm, "D") : wires);
  const player = await editor.play();
  await expectText(player.locator("#summary"), /^156,8\d\d dominoes/);
  await expectText(player.locator("#status"), /Tick [3-9]\d\d of 1,\d{3}/);
});

test("the panel plays twenty disks", async () => {
  await editor.open("huge.hanoi", execFileSync("server/topple", ["solve", "--disks", "20"], { maxBuffer: 1 << 24 }));
  const player = await editor.play();
  await expectText(player.locator("#status"), /Move \d+,\d{3} of 1,048,575/);
  await player.locator("#end").click();
  await expectText(player.locator("#status"), /Move 1,048,575 of/);
});

test("a missing server gives advice, in a dark theme", async () => {
  await editor.stop();
  await editor.start({ "topple.serverPath": "/no/such/topple", "workbench.colorTheme": "Dark Modern" });
  await editor.open("race.dom", example("race.dom"));
  // The list keeps a message whose toast has gone.
  await editor.command("Notifications: Show Notifications");
  await expectText(editor.page.locator(".notifications-center"), /Topple cannot run its server/);
  await editor.page.locator(".notifications-center .monaco-button", { hasText: "Settings" }).click();
  await expectText(editor.page.locator(".settings-tabs-widget .action-label.checked"), /Remote/);
});

test("the server's path can be changed, and may start at the workspace", async () => {
  symlinkSync(resolve("server"), join(editor.folder, "bin"));
  await editor.open("path.dom", "D||\n");
  // biome-ignore lint/suspicious/noTemplateCurlyInString: VS Code's variables are written like this.
  for (const [index, path] of ["bin/topple", "${workspaceFolder}/bin/topple"].entries()) {
    editor.configure({ "topple.serverPath": path });
    await sleep(3000);
    await editor.goTo(1, 2);
    await editor.page.keyboard.insertText("|");
    await editor.expectLine(1, new RegExp(`│#{${4 + index}}$`));
  }
  assert.equal(await editor.page.locator(".output-view:visible").count(), 0);
});
