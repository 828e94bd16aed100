// Opens the built page from the disk in Chromium. Any request to the network, and any error, is noted.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const PAGE = pathToFileURL(resolve("dist/index.html")).href;

export function launch() {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-background-networking"] });
}

/** Retries an assertion, since the page catches up in its own time. */
export async function eventually(check, patience = 60_000) {
  for (const deadline = Date.now() + patience; ; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Each visit has a fresh profile. */
export class Visit {
  faults = [];

  static async start(browser, { url = PAGE, ...options } = {}) {
    const visit = new Visit();
    visit.context = await browser.newContext({ viewport: { width: 1400, height: 800 }, ...options });
    visit.context.on(
      "request",
      (request) => /^(file|blob|data):/.test(request.url()) || visit.faults.push(request.url()),
    );
    visit.page = await visit.context.newPage();
    visit.page.setDefaultTimeout(60_000);
    visit.page.on("console", (message) => message.type() === "error" && visit.faults.push(message.text()));
    visit.page.on("pageerror", (error) => visit.faults.push(String(error)));
    await visit.page.goto(url);
    await visit.expect("#headline", /\w/);
    return visit;
  }

  async end() {
    await this.context.close();
    assert.deepEqual(this.faults, []);
  }

  expect(selector, pattern) {
    return eventually(async () => assert.match(await this.page.locator(selector).first().textContent(), pattern));
  }

  press(name) {
    return this.page.getByRole("button", { name }).first().click();
  }

  async choose(menu, name) {
    await this.page.getByRole("button", { name: menu, exact: true }).click();
    await this.page.locator(".menu:popover-open").getByRole("button", { name }).first().click();
  }

  async open(...files) {
    await this.page
      .locator("#picker")
      .setInputFiles(files.map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })));
    await eventually(async () => assert.ok((await this.page.title()).includes(files[0][0])));
  }

  /** The whole text, as it is saved. */
  async text() {
    return String(await this.download("Save the text"));
  }

  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.choose("File", name)]);
    return Buffer.concat(await (await download.createReadStream()).toArray());
  }

  async type(text) {
    await this.page.locator(".cm-content").focus();
    await this.page.keyboard.press("Control+End");
    await this.page.keyboard.type(text);
  }

  /** Drags the pointer through some cells of the picture, each a line and a column from 1. One cell is a click. */
  async drag(...cells) {
    await sleep(300);
    const stage = this.page.locator("#stage");
    const [box, [left, top, scale]] = [await stage.boundingBox(), JSON.parse(await stage.getAttribute("data-view"))];
    for (const [index, [line, column]] of cells.entries()) {
      await this.page.mouse.move(box.x + (column - 0.5 - left) * scale, box.y + (line - 0.5 - top) * scale);
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  /** Set TOPPLE_SCREENSHOTS to a folder to see what the tests see. */
  async screenshot(name) {
    const folder = process.env.TOPPLE_SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: join(folder, `${name}.png`) });
  }
}
