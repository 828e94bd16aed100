// Starts code-server with the built .vsix, and drives it in Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const which = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

/** Retries an assertion, since the editor catches up in its own time. */
export async function eventually(check, patience = 30_000) {
  for (const deadline = Date.now() + patience; ; await sleep(150)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export class Workbench {
  async start(settings = {}) {
    this.home = mkdtempSync(join(tmpdir(), "topple-vscode-"));
    this.folder = join(this.home, "work");
    mkdirSync(this.folder);
    this.configure(settings);
    // code-server needs the Node that is installed beside it.
    const PATH = `${dirname(which("code-server"))}:${process.env.PATH}`;
    const env = {
      ...process.env,
      PATH,
      EXTENSIONS_GALLERY: "{}",
      XDG_CONFIG_HOME: this.home,
      XDG_DATA_HOME: this.home,
    };
    const places = ["--user-data-dir", join(this.home, "data"), "--extensions-dir", join(this.home, "extensions")];
    execFileSync("code-server", [...places, "--install-extension", "topple.vsix"], { env });
    const off = ["telemetry", "update-check", "workspace-trust", "proxy"].map((feature) => `--disable-${feature}`);
    const args = [...places, ...off, "--auth", "none", "--bind-addr", "127.0.0.1:0"];
    this.server = spawn("code-server", args, { env, detached: true, stdio: ["ignore", "pipe", "inherit"] });
    let log = "";
    this.server.stdout.on("data", (data) => {
      log += data;
    });
    this.authority = await eventually(() => log.match(/listening on http:\/\/(127\.0\.0\.1:\d+)/)[1]);
    this.browser = await chromium.launch({
      executablePath: which("chromium"),
      args: ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    this.page = await this.browser.newPage({ viewport: { width: 1500, height: 800 } });
    this.page.setDefaultTimeout(60_000);
    await this.page.goto(`http://${this.authority}/?folder=${this.folder}`);
    await this.page.locator(".explorer-folders-view").waitFor();
    await this.command("View: Toggle Primary Side Bar Visibility");
  }

  /** Extension hosts outlive the page, so the whole process group is ended. */
  async stop() {
    await this.browser?.close();
    if (this.server) {
      process.kill(-this.server.pid, "SIGKILL");
      await once(this.server, "exit");
      this.server = undefined;
    }
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  configure(settings) {
    const quiet = {
      "workbench.startupEditor": "none",
      "workbench.secondarySideBar.defaultVisibility": "hidden",
      "chat.disableAIFeatures": true,
      "editor.minimap.enabled": false,
      "files.autoSave": "off",
    };
    // A remote window takes a setting such as the server's path only from the machine's file.
    for (const scope of ["User", "Machine"]) {
      mkdirSync(join(this.home, "data", scope), { recursive: true });
      writeFileSync(join(this.home, "data", scope, "settings.json"), JSON.stringify({ ...quiet, ...settings }));
    }
  }

  async pick(typed, shown) {
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.locator(".command-center-center").click();
      await this.page.locator(".quick-input-box input").fill(typed, { timeout: 3000 });
      await this.page
        .locator(".quick-input-list .monaco-list-row", { hasText: shown })
        .first()
        .click({ timeout: 3000 });
    });
  }

  command(title) {
    return this.pick(`>${title}`, title);
  }

  /** Runs a command from the keyboard. No Escape is pressed, since that would end a mode. */
  async run(title) {
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${title}`);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: title }).first().click();
    await sleep(400);
  }

  /** Runs a command that asks for one of a list. */
  async choose(title, choice) {
    await this.run(title);
    await this.page.locator(".quick-input-box input").fill(choice);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: choice }).first().click();
    await sleep(500);
  }

  /** The command returns before it saves, and a tab that is closed in between asks about its changes. */
  async saveAll() {
    await this.command("File: Save All");
    await eventually(async () => assert.equal(await this.page.locator(".tab.dirty").count(), 0));
  }

  async open(name, text) {
    await this.saveAll();
    await this.command("View: Close All Editor Groups");
    writeFileSync(join(this.folder, name), text);
    await this.pick(join(this.folder, name), name);
    await this.page.locator(`.monaco-editor[data-uri$="${name}"] .view-line`).first().waitFor();
  }

  /** Does so in the explorer, as a user would. The new name may have folders. */
  async renameOpenFile(name) {
    await this.focusText();
    await this.command("File: Reveal Active File in Explorer View");
    await sleep(1000);
    await this.page.keyboard.press("F2");
    await this.page.locator(".explorer-folders-view input").fill(name);
    await this.page.keyboard.press("Enter");
    // The editor asks before it lets an extension change other files.
    const consent = this.page.locator(".monaco-dialog-box").getByRole("button", { name: "OK" });
    await consent.click({ timeout: 4000 }).catch(() => {});
    await this.page
      .locator(".tab", { hasText: name.split("/").at(-1) })
      .first()
      .waitFor();
    await this.command("View: Toggle Primary Side Bar Visibility");
  }

  focusText() {
    return this.command("View: Focus First Editor Group");
  }

  async goTo(line, column) {
    await this.pick(`:${line}:${column}`, `line ${line}`);
    await this.expectCursor(line, column);
  }

  expectCursor(line, column) {
    const status = this.page.locator('[id="status.editor.selection"]');
    return eventually(async () => assert.match(await status.innerText(), new RegExp(`Ln ${line}, Col ${column}\\b`)));
  }

  /** As they are drawn, hints included, from the top. */
  lines() {
    return this.page.$$eval(".editor-instance .view-line", (lines) =>
      lines.sort((a, b) => a.offsetTop - b.offsetTop).map((line) => line.textContent.replaceAll("\u00a0", " ")),
    );
  }

  expectLine(number, pattern) {
    return eventually(async () => assert.match((await this.lines())[number - 1], pattern));
  }

  expectSquiggles(severity, count) {
    return eventually(async () => assert.equal(await this.page.locator(`.squiggly-${severity}`).count(), count));
  }

  async applyAction(title) {
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("Control+.");
      const row = this.page.locator(".action-widget .monaco-list-row", { hasText: title }).first();
      // A transparent layer covers the menu until the pointer moves.
      await row.hover({ force: true, timeout: 3000 });
      await row.click({ force: true, timeout: 3000 });
    });
  }

  lens(title) {
    return this.page.locator(".codelens-decoration a", { hasText: title });
  }

  async play() {
    await this.lens("Play").click();
    const player = this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
    await player.locator("#summary", { hasText: /\w/ }).waitFor();
    return player;
  }

  /** Drags the pointer through some cells of the panel, each a line and a column from 1. One cell is a click. */
  async drag(player, ...cells) {
    await sleep(700);
    const stage = player.locator("#stage");
    const [box, [left, top, scale]] = [await stage.boundingBox(), JSON.parse(await stage.getAttribute("data-view"))];
    for (const [index, [line, column]] of cells.entries()) {
      await this.page.mouse.move(box.x + (column - 0.5 - left) * scale, box.y + (line - 0.5 - top) * scale);
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  /** The text without its hints. */
  async text() {
    const lines = (await this.lines()).map((line) => line.split("│")[0].trimEnd());
    return `${lines.join("\n").trimEnd()}\n`;
  }

  expectSource(text) {
    return eventually(async () => assert.equal(await this.text(), text));
  }

  /** Set TOPPLE_SCREENSHOTS to a folder to see what the tests see. */
  async screenshot(name) {
    const folder = process.env.TOPPLE_SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: join(folder, `${name}.png`) });
  }
}
