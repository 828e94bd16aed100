// Playing Hanoi by hand.

import assert from "node:assert/strict";
import { solution, visits } from "./visit.mjs";

const visiting = visits();

visiting(
  "three disks and then four are won by keyboard, and the best results outlast a reload",
  async (visit, page) => {
    await visit.press("Practise");
    await visit.expect("#round", /Move all 3 disks to C. You have used 0 of 14/);
    await page.keyboard.type("1212");
    await visit.expect("#refusal", /disk 2 cannot go on the smaller disk 1/);
    assert.equal(await page.locator("#problems").isVisible(), false);
    await visit.press("Hint");
    await visit.expect("#round", /move the top disk of B to C/);
    await page.keyboard.type(`21${solution(3).flat().join("")}`);
    await visit.expect("#round", /won in 9 moves. It can be done in 7/);
    await visit.expect("#check", /clear 5 of 3, largest 1 of 1, rebuild 3 of 3/);
    await visit.screenshot("practice-won");

    await visit.press("A tighter budget: 8 moves");
    await visit.expect("#round", /0 of 8/);
    await page.keyboard.type("1221");
    await visit.expect("#check", /After move 2, the budget of 8 cannot be met/);
    await page.keyboard.press("Control+z");
    await page.keyboard.press("Control+z");
    await page.keyboard.type(solution(3).flat().join(""));
    await visit.expect("#round", /won in 7 moves, the fewest/);
    await visit.press("One more disk");
    await visit.expect("#round", /all 4 disks/);
    await page.keyboard.type(solution(4).flat().join(""));
    await visit.expect("#round", /won in 15 moves/);

    await page.reload();
    await visit.expect("#records", /3 disks in 7 ★4 disks in 15 ★/);
  },
);

visiting("a disk of any script is dragged, in that script's wording", async (visit, page) => {
  await visit.open(["own.hanoi", "disks 2\nMove disk 1 from A to B\n"]);
  await visit.expect("#status", /Move 1 of 1/);
  await page.mouse.move(...(await visit.pegPixel(1)));
  await page.mouse.down();
  await page.mouse.move(...(await visit.pegPixel(3)), { steps: 4 });
  await page.mouse.up();
  await visit.expect("#status", /Move 2 of 2/);
  assert.equal(await visit.text(), "disks 2\nMove disk 1 from A to B\nMove disk 2 from A to C\n");
});
