import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";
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
    const gate = example(`gates/${name}.dom`).replace(/^;.*\n/gm, "");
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
  await editor.open("xor.dom", example("gates/xor.dom"));
  await expectText(editor.page.locator(".codelens-decoration"), /Outputs:\s0/);
  await editor.lens("Input 2: on").click();
  await editor.expectLine(4, /^@inputs 10/);
  await expectText(editor.page.locator(".codelens-decoration"), /Input\s2:\soff.*Outputs:\s1/s);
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
  await editor.expectCursor(1, 4);
  await editor.page.keyboard.insertText("||");
  await expectText(status, /Tick 1 of 8/);
  await expectText(player.locator("#summary"), /9 fallen/);
});

test("the panel plays pegs, and a move leads to its line", async () => {
  await editor.open("pasted.hanoi", example("pasted.hanoi"));
  const player = await editor.play();
  await player.locator("#scrubber").fill("3");
  await expectText(player.locator("#status"), /Move 3 of 8/);
  await player.locator("#stage").click();
  await editor.expectCursor(4, 1);
  await press("ArrowDown");
  await expectText(player.locator("#status"), /Move 4 of 8/);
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
});
