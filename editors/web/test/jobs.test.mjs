// Whole jobs, each as one visitor does it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { eventually, linkTo, Visit, visits } from "./visit.mjs";

const visiting = visits();

visiting("it opens on a circuit that is falling, whose inputs can be switched", async (visit) => {
  await visit.expect("#status", /Tick 2\d/);
  await visit.screenshot("desktop-light");
  await visit.press("b: 1");
  await visit.expect("#outputs", /carry: 0sum: 1/);
  await visit.expect("#status", /Tick \d of/);
  await visit.expect("#check", /Proved/);
});

visiting("a first stroke falls, is undone, and is kept across a reload", async (visit, page) => {
  await page.locator("#draw").click();
  await visit.expect("#tip", /Drag across/);
  await visit.drag([2, 2], [2, 6], [5, 9]);
  await visit.expect("#headline", /^8 dominoes: 8 fallen/);
  await page.keyboard.press("Control+z");
  await visit.expect("#tip", /Pick Push/);
  await visit.screenshot("drawing");
  await page.locator("#push").click();
  await visit.drag([2, 2]);
  await visit.expect("#headline", /8 fallen/);
  await page.reload();
  await visit.expect("#headline", /8 fallen/);
  assert.equal(await visit.text(), "\n D|||/\n      /\n       /\n        /\n");
});

visiting("a selection follows an edit above it", async (visit, page) => {
  await visit.open(["two.dom", "D|||\n\n/||\n"]);
  await page.locator("#select").click();
  await visit.drag([3, 2]);
  await eventually(async () => assert.ok(await page.locator("#mirror").isEnabled()));
  await page.locator(".cm-content").press("Control+Home");
  await page.keyboard.type("; new\n\n");
  await page.waitForTimeout(500);
  await page.locator("#mirror").click();
  await eventually(async () => assert.equal(await visit.text(), "; new\n\nD|||\n\n||\\\n"));
});

visiting("a circuit is built from a formula, and plays", async (visit, page) => {
  await visit.press("Build from a formula");
  await visit.screenshot("formula");
  await page.locator("#formula").fill("alarm = door or window");
  await page.locator("#build-it").click();
  await visit.expect("#formula-fault", /\|/);
  await visit.press("A vote of three");
  await page.locator("#build-it").click();
  await visit.expect("#check", /Proved/);
  await visit.expect("#status", /Tick \d/);
  await visit.expect("#outputs", /majority: 1/);
  await visit.screenshot("built");
});

visiting("a cancelled build offers its best circuit so far", async (visit) => {
  await visit.open(["slow.dom", `@table ${"011,101,110,000,111,010,".repeat(10)}001,100,010,111\n`]);
  await visit.press("Build a circuit");
  await visit.expect("#searching", /dominoes so far/);
  await visit.press("Cancel");
  await visit.press("Use it");
  await visit.expect("#check", /holds/);
});

visiting(
  "a diagnostic is fixed, and the text is hovered, completed and formatted, by keyboard alone",
  async (visit, page) => {
    await visit.open(["or.dom", "\ufeff@in a b\r\n@out y\r\n@spec y = a | b ; 😀\r\n|||/\r\n    ||||\r\n|-|\\\r\n"]);
    await visit.expect("#problems", /for a=0 b=1, expected y=1 but got y=0/);
    await page
      .getByRole("button", { name: /the spec holds$/ })
      .last()
      .waitFor();
    await page.locator(".fixes button").first().press("Enter");
    await visit.expect("#headline", /proved/);
    await visit.type("@inpu");
    await visit.expect(".cm-tooltip-autocomplete", /@inputs/);
    await page.waitForTimeout(200);
    for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
    await page.keyboard.type("   a=1");
    await visit.expect("#headline", /a=1 b=0 gives y=1/);
    await page.keyboard.press("Control+.");
    await page.getByRole("button", { name: "Format the text" }).waitFor();
    for (const key of ["ArrowUp", "Enter"]) await page.keyboard.press(key);
    await visit.expect(".cm-content", /@inputs a=1/);
    await page.locator(".token-standing").first().hover();
    await visit.expect(".hover", /It falls when b\./);
  },
);

visiting("a build is cancelled, and another gives the command's circuit while typing goes on", async (visit, page) => {
  await visit.open(["big.dom", "@spec p[15:0] = a[7:0] * b[7:0]\n"]);
  await visit.press("Build a circuit");
  await visit.expect("#searching", /dominoes so far/);
  await visit.type("@oops");
  await visit.expect("#problems", /not a setting/);
  await visit.press("Cancel");
  await page.locator("#search").waitFor({ state: "hidden" });
  assert.equal(await visit.text(), "@spec p[15:0] = a[7:0] * b[7:0]\n@oops");

  const settings = "; Any\n@spec y = a[8:0] == 5\n";
  await visit.open(["small.dom", settings]);
  await visit.press("Build a circuit");
  await page.locator(".cm-content").press("Control+Home");
  await page.keyboard.type("; typed\n");
  await visit.expect("#headline", /proved/);
  const native = execFileSync("topple", ["build", "--file", "-"], { input: settings, encoding: "utf8", stdio: "pipe" });
  assert.equal(await visit.text(), `; typed\n${native}`);
});

visiting(
  "numbers are entered, and a break leads to the inputs that show it",
  async (visit, page) => {
    await visit.example("circuits/adder.dom");
    await visit.expect("#outputs", /sum: 14/);
    await visit.enter("#inputs input", "15");
    await visit.expect("#outputs", /sum: 20/);
    await visit.enter("#inputs input", "16");
    await visit.expect("#refusal", /does not fit/);
    assert.equal(await page.locator("#inputs input").first().inputValue(), "15");
    await visit.open(["broken.dom", (await visit.text()).replace("a + b", "(a + b) ^ (a == 3)")]);
    await visit.press("Show me");
    await visit.expect("#headline", /a=3 b=0 gives sum=3/);
  },
  { colorScheme: "dark" },
);

visiting("a long proof ends beside the typing", async (visit) => {
  const adder = execFileSync("topple", ["build", "s[20:0] = a[19:0] + b[19:0]", "--effort", "100"], {
    encoding: "utf8",
    stdio: "pipe",
  });
  await visit.open(["wide.dom", adder.replace("+ b[19:0]", "+ b[19:0] + (a == 777 & b == 5)")]);
  await visit.press("Preview inputs a=777 b=5");
  await visit.expect("#outputs", /s: 782/);
});

visiting("a pasted answer is judged", async (visit, page) => {
  await visit.press("Judge a Hanoi answer");
  await page
    .locator("#answer")
    .fill("Sure! Here you go:\n\n1. Move disk 1 from A to C\n2. Move disk 2 from A to C\n\nDone.");
  await page.locator("#disks").fill("2");
  await page.locator("#judge-it").click();
  await visit.expect("#headline", /^illegal: 2 moves, .*move 2 is illegal/);
  await visit.expect("#status", /Move 2 is illegal/);
  await visit.screenshot("hanoi");
  await visit.expect("#check", /^clear 1 of 1 so far$/);
  await visit.press("Change to");
  await visit.expect("#headline", /^unfinished/);
  await page.keyboard.press("Control+z");
  await visit.expect("#headline", /^illegal/);
});

visiting("the disks and the goal of an answer are shown, and can be changed", async (visit, page) => {
  await visit.open(["reply.txt", "Here you are:\nA -> C\nA -> B\nC -> B\n"]);
  await visit.expect("#headline", /^unfinished/);
  await visit.expect("#puzzle-goal", /C, guessed/);
  await page.locator("#puzzle-goal").selectOption("B");
  await visit.expect("#headline", /^optimal/);
  await visit.enter("#puzzle-disks", "3");
  await visit.expect("#headline", /^unfinished.*3 disks, A to B/);
  await page.reload();
  await visit.expect("#headline", /^unfinished.*3 disks, A to B/);
});

visiting("a file under another name is taken for what it is", async (visit) => {
  await visit.open(["grid.txt", "D|||\n"]);
  await visit.expect("#headline", /4 fallen/);
  await visit.offer(["picture.svg", "<svg></svg>"]);
  await visit.expect("#notice", /picture.svg was not opened: this is a picture/);
  await visit.offer(["net.txt", ".model top\n.inputs a\n"]);
  await visit.expect("#notice", /this is a netlist/);
  await visit.example("trick.cards");
  await visit.expect(".card", /3/);
  await visit.expect("#notice-text", /^$/);
  await visit.screenshot("cards");
});

visiting("a link brings a file and its parts into a fresh profile, and destroys nothing", async (visit, page) => {
  await visit.example("circuits/ripple-adder.dom");
  await visit.type("; <img src=x onerror=alert(1)>");
  await visit.press("Share");
  await visit.expect("#link-state", /this file and its parts/);
  const url = await page.locator("#link").inputValue();
  assert.ok(!page.url().includes("#"));
  const friend = await Visit.start(visit.context.browser(), { url, colorScheme: "dark" });
  await friend.expect("#headline", /a=3 b=1 gives sum=4; proved/);
  await friend.screenshot("desktop-dark");
  await friend.type(" and mine");
  await friend.page.goto(`${url}).`);
  await friend.expectOpen("circuits/ripple-adder-2.dom");
  await friend.expect("#headline", /proved/);
  await friend.switchTo("circuits/ripple-adder.dom");
  assert.match(await friend.text(), /alert\(1\)> and mine$/);
  assert.equal(await friend.page.locator("img:not(.cm-widgetBuffer)").count(), 0);
  for (const [link, message] of [
    [url.slice(0, -9), /damaged/],
    [linkTo(Buffer.alloc(40 << 20, 32)), /more than 32 MiB/],
    [linkTo('[{"name":5}]'), /damaged/],
  ]) {
    await friend.page.goto(link);
    await friend.expect("#notice", message);
    await friend.press("Close");
  }
  await friend.end();
});

visiting("the picture is saved", async (visit) => {
  assert.match(String(await visit.download("as SVG")), /^<svg.*>carry = 1<\/text>/s);
  assert.equal(String((await visit.download("as PNG")).subarray(1, 4)), "PNG");
});

visiting("a circuit of 156,889 dominoes is edited and played", async (visit, page) => {
  const real = `${process.env.TOPPLE_CORPUS}/circuits/38-3-bit-multiplier.dom`;
  const pushed = (text) => text.replace("/", "C").replaceAll("\n|", "\nD");
  await visit.open([
    "huge.dom",
    existsSync(real) ? pushed(readFileSync(real, "utf8")) : `D${"|".repeat(3000)}\n\n`.repeat(52) + "|".repeat(837),
  ]);
  await visit.expect("#headline", /^156,889 dominoes/);
  await visit.expect("#status", /Tick \d\d/);
  await visit.type("\n\n|");
  await visit.expect("#summary", /^156,890 dominoes/);
  await page.locator("#end").click();
  await visit.expect("#status", /At rest/);
  await visit.screenshot("huge");
});
