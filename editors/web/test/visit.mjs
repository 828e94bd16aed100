// Opens the built page from the disk in a browser. Any request to the network, and any error, is noted.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { chromium, firefox } from "playwright-core";

export const PAGE = pathToFileURL(resolve("dist/index.html")).href;
export const IS_FIREFOX = process.env.TOPPLE_BROWSER === "firefox";

/** Playwright stays at 1.64, since later ones start with a command that Firefox ESR does not know. */
export function launch() {
  const executablePath = execFileSync("which", [IS_FIREFOX ? "firefox-esr" : "chromium"], { encoding: "utf8" }).trim();
  return IS_FIREFOX
    ? firefox.launch({ executablePath, channel: "moz-firefox" })
    : chromium.launch({ executablePath, args: ["--disable-background-networking"] });
}

/** Gives the function with which a file declares its tests. Each is one visit, and all share a browser. */
export function visits() {
  let browser;
  before(async () => {
    browser = await launch();
  });
  after(() => browser.close());
  return (name, job, options) =>
    test(name, async (context) => {
      const visit = await Visit.start(browser, options);
      context.after(() => visit.context.close());
      await job(visit, visit.page);
      assert.deepEqual(visit.faults, []);
    });
}

export const linkTo = (content) => `${PAGE}#${deflateSync(content).toString("base64url")}`;

/** Retries an assertion, since the page catches up in its own time. */
export async function eventually(check, patience = 30_000) {
  for (const deadline = Date.now() + patience; ; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** One tab. */
export class Visit {
  constructor(context, faults = []) {
    Object.assign(this, { context, faults });
  }

  /** Opens the page in a fresh profile. */
  static async start(browser, { url = PAGE, ...options } = {}) {
    const visit = new Visit(await browser.newContext({ viewport: { width: 1400, height: 800 }, ...options }));
    visit.context.on(
      "request",
      (request) => /^(file|blob|data):/.test(request.url()) || visit.faults.push(request.url()),
    );
    return visit.load(url);
  }

  /** Opens another tab in the same profile. */
  newTab(url = PAGE) {
    return new Visit(this.context, this.faults).load(url);
  }

  async load(url) {
    this.page = await this.context.newPage();
    this.page.setDefaultTimeout(30_000);
    this.page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    this.page.on("pageerror", (error) => this.faults.push(String(error)));
    this.page.on("dialog", (dialog) => this.faults.push(`a prompt: ${dialog.type()}`) && dialog.accept());
    await this.page.goto(url);
    await this.page.locator("body:not([inert])").waitFor();
    await this.expect("#headline", /\w/);
    return this;
  }

  async end() {
    await this.context.close();
    assert.deepEqual(this.faults, []);
  }

  expect(selector, pattern) {
    return eventually(async () => assert.match(await this.page.locator(selector).first().textContent(), pattern));
  }

  expectOpen(name) {
    return eventually(async () => assert.equal(await this.name(), name));
  }

  async name() {
    return (await this.page.title()).replace(" – Topple", "");
  }

  press(name) {
    return this.page.getByRole("button", { name }).first().click();
  }

  async choose(menu, name) {
    await this.page.getByRole("button", { name: menu, exact: true }).click();
    await this.page.locator(".menu:popover-open").getByRole("button", { name }).first().click();
  }

  async example(name) {
    await this.press("Examples");
    await this.page.locator(`#examples-menu [title="${name}"]`).click();
    await eventually(async () => assert.ok((await this.name()).endsWith(name)));
  }

  async switchTo(name) {
    await this.page.locator("#files").getByRole("button", { name, exact: true }).click();
    await this.expectOpen(name);
  }

  async rename(name) {
    await this.choose("File", "Rename");
    await this.page.locator("#new-name").fill(name);
    await this.page.locator("#rename-it").click();
  }

  /** Each file is a name and its content. */
  offer(...files) {
    return this.page
      .locator("#picker")
      .setInputFiles(files.map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })));
  }

  async open(...files) {
    await this.offer(...files);
    await eventually(async () => assert.ok((await this.name()).includes(files[0][0])));
  }

  /** The whole text, as it is saved. */
  async text() {
    return String(await this.download("Save the text"));
  }

  async download(name) {
    if (IS_FIREFOX) return this.intercept(name);
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.choose("File", name)]);
    return Buffer.concat(await (await download.createReadStream()).toArray());
  }

  /** Firefox does not tell Playwright of a download, so its content is taken from the link that starts it. */
  async intercept(name) {
    await this.page.evaluate(() => {
      window.saved = new Promise((resolve) => {
        HTMLAnchorElement.prototype.click = function () {
          resolve(fetch(this.href).then((response) => response.bytes()));
        };
      });
    });
    await this.choose("File", name);
    return Buffer.from(await this.page.evaluate(async () => (await window.saved).toBase64()), "base64");
  }

  /** Types a value over the one in a field, and presses Enter. */
  async enter(selector, value) {
    await this.page.locator(selector).first().press("Control+a");
    await this.page.keyboard.type(value);
    await this.page.keyboard.press("Enter");
  }

  /** The text of each file in the browser's store, by its name. */
  stored() {
    return this.page.evaluate(async () => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const table = (await done(indexedDB.open("topple"))).transaction("files").objectStore("files");
      const [keys, files] = await Promise.all([done(table.getAllKeys()), done(table.getAll())]);
      return Object.fromEntries(keys.map((key, index) => [key, files[index].text]).filter(([key]) => key !== "/open"));
    });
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

  /** The pixel of a peg, counted from 1. */
  async pegPixel(peg) {
    const stage = this.page.locator("#stage");
    const [box, [left, top, scale]] = [await stage.boundingBox(), JSON.parse(await stage.getAttribute("data-view"))];
    return [box.x + (8 * peg - 4 - left) * scale, box.y + (-1 - top) * scale];
  }

  /** Set TOPPLE_SCREENSHOTS to a folder to see what the tests see. */
  async screenshot(name) {
    const folder = process.env.TOPPLE_SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: join(folder, `${name}.png`) });
  }
}

/** The pegs of each move of a shortest solution, counted from 1. */
export function solution(disks, from = 1, to = 3) {
  const spare = 6 - from - to;
  return disks ? [...solution(disks - 1, from, spare), [from, to], ...solution(disks - 1, spare, to)] : [];
}

/** Gives a function that picks one of its arguments, the same ones in every run. */
export function chooser(start) {
  let seed = start;
  return (...choices) => {
    seed = (seed * 48271) % 2147483647;
    return choices[seed % choices.length];
  };
}
