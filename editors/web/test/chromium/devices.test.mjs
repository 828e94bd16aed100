// What only Chromium lets a test do: fingers, and breaking a worker.

import assert from "node:assert/strict";
import { eventually, solution, visits } from "../visit.mjs";

const visiting = visits();

visiting("a worker that dies is started again", async (visit, page) => {
  await page.workers()[0].evaluate(() => void setTimeout(() => new WebAssembly.Memory({ initial: -1 })));
  await visit.expect("#notice", /Your text is kept/);
  await visit.type("@inputs a=1");
  await visit.expect("#headline", /a=1 b=0 gives carry=0 sum=1/);
  await visit.expect("#notice-text", /^$/);
  // The browser reports the error that the test has thrown.
  visit.faults = visit.faults.filter((fault) => !fault.includes("WebAssembly.Memory"));
});

/** Each step is the points of all fingers. */
async function touch(page, ...steps) {
  const screen = await page.context().newCDPSession(page);
  for (const [index, points] of [...steps, []].entries()) {
    const type = index === 0 ? "touchStart" : points.length ? "touchMove" : "touchEnd";
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  }
}

for (const colorScheme of ["light", "dark"]) {
  visiting(
    `on a ${colorScheme} phone one can switch inputs, pinch and draw, and sees the verdict`,
    async (visit, page) => {
      await page.getByRole("button", { name: "a: 1" }).tap();
      await visit.expect("#outputs", /carry: 0sum: 1/);
      await visit.screenshot(`phone-${colorScheme}`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
      for (const part of ["#summary", "#check", "#play"]) {
        const { y, height } = await page.locator(part).boundingBox();
        assert.ok(height > 10 && y + height <= 780, part);
      }

      const scale = async () => JSON.parse(await page.locator("#stage").getAttribute("data-view"))[2];
      const before = await scale();
      await touch(
        page,
        [
          [170, 400],
          [220, 400],
        ],
        [
          [145, 400],
          [245, 400],
        ],
      );
      await eventually(async () => assert.ok((await scale()) > 1.8 * before));

      await page.locator("#draw-new").tap();
      await visit.expect("#tip", /Drag across/);
      await touch(page, ...Array.from({ length: 50 }, (_, step) => [[80 + 4 * step, 400 + step]]));
      await visit.expect("#summary", /^(\d\d) dominoes: \1 fallen/);
      await visit.screenshot(`phone-${colorScheme}-drawn`);
    },
    { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true, colorScheme },
  );
}

visiting(
  "on a phone three disks are won by taps, and four by drags",
  async (visit, page) => {
    await page.locator("#practise").tap();
    await visit.expect("#tip", /Drag a disk/);
    await visit.screenshot("phone-practice");
    for (const peg of solution(3).flat()) await page.touchscreen.tap(...(await visit.pegPixel(peg)));
    await visit.expect("#round", /won in 7 moves/);
    await page.getByRole("button", { name: "One more disk" }).tap();
    await visit.expect("#round", /all 4 disks/);
    for (const [from, to] of solution(4)) await touch(page, [await visit.pegPixel(from)], [await visit.pegPixel(to)]);
    await visit.expect("#round", /won in 15 moves/);
    await visit.screenshot("phone-practice-won");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  },
  { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true },
);
