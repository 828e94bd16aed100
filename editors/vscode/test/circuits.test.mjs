// Circuits with names, proofs and parts.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { eventually, Workbench } from "./workbench.mjs";

const editor = new Workbench();
const example = (name) => readFileSync(`../../examples/circuits/${name}.dom`, "utf8");
const expectText = (locator, pattern) => eventually(async () => assert.match(await locator.textContent(), pattern));

before(() => editor.start());
after(() => editor.stop());

test("numbers are entered in the panel, a port is renamed, and a wrong formula leads to its inputs", async () => {
  await editor.open("adder.dom", example("adder"));
  await editor.lens("a = 9").click();
  await editor.expectLine(5, /^@inputs a=10 b=5$/);
  const player = await editor.play();
  await player.locator("#inputs input").last().fill("12");
  await editor.page.keyboard.press("Enter");
  await expectText(player.locator("#outputs"), /sum: 22/);
  await editor.screenshot("adder");

  await editor.focusText();
  await editor.goTo(4, 8);
  await editor.page.keyboard.press("F2");
  await editor.page.locator(".rename-box input").fill("total");
  await editor.page.keyboard.press("Enter");
  await expectText(player.locator("#outputs"), /total: 22/);
  await editor.page.keyboard.press("End");
  await editor.page.keyboard.insertText(" ^ (a == 6)");
  await expectText(player.locator("#check"), /for a=6 b=0, expected total=7/);
  await player.locator("#preview").click();
  await editor.expectLine(5, /^@inputs a=6 b=0$/);
});

test("the picture and the animation are saved beside the file", async () => {
  await editor.open("or.dom", "@in a b\n@out y\n|/\n  |\n|\\\n");
  const path = join(editor.folder, "or.svg");
  for (const [title, isAnimated] of [
    ["Topple: Save the Picture", false],
    ["Topple: Save the Animation", true],
  ]) {
    await editor.run(title);
    const input = editor.page.locator(".quick-input-box input");
    await eventually(async () => assert.equal(await input.inputValue(), path));
    await editor.page.keyboard.press("Enter");
    const svg = await eventually(() => readFileSync(path, "utf8").match(/^<svg.*<\/svg>/s)[0]);
    assert.match(svg, />a = 1</);
    assert.equal(svg.includes("<animate"), isAnimated);
    rmSync(path);
  }
});

test("a part is moved into a folder and changed, and one action brings the change everywhere", async () => {
  const topple = (...words) => execFileSync(resolve("server/topple"), words, { cwd: editor.folder, stdio: "pipe" });
  const isProved = async () => {
    await editor.saveAll();
    assert.match(String(topple("check", "top.dom")), /proved/);
  };
  await editor.open("wire.dom", "@in a\n@out y\n||||\n");
  for (const [name, part] of Object.entries({ "middle.dom": "wire.dom", "top.dom": "middle.dom" })) {
    writeFileSync(join(editor.folder, name), `@use part ${part}\n@let inner = part(a)\n@spec y = inner\n`);
    topple("build", name, "-o", name, "--effort", "20");
  }
  await editor.renameOpenFile("parts/wire.dom");
  await eventually(isProved);

  await editor.pick(join(editor.folder, "parts/wire.dom"), "wire.dom");
  await editor.goTo(3, 5);
  await editor.page.keyboard.insertText(`||/\n       /\n        ${"|".repeat(14)}`);
  await editor.applyAction("Build all stale files again");
  await eventually(isProved, 90_000);
});

test("a changed part is stale, and is built again as one step to undo", async () => {
  const part = join(editor.folder, "full-adder.dom");
  copyFileSync("../../examples/circuits/full-adder.dom", part);
  await editor.open("ripple.dom", example("ripple-adder"));
  const player = await editor.play();
  await expectText(player.locator("#check"), /Proved/);
  await editor.screenshot("parts");
  copyFileSync("../../tests/data/gates/full-adder.dom", part);
  await expectText(player.locator("#check"), /no copy of full-adder.dom/);

  await editor.focusText();
  await editor.goTo(2, 7);
  await editor.applyAction("Build again");
  await expectText(editor.page.locator('[id="status.progress"]'), /dominoes so far/);
  await expectText(player.locator("#check"), /Proved/);
  await editor.page.keyboard.press("Control+z");
  await expectText(player.locator("#summary"), /^1,056 dominoes/);
});
