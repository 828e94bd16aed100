// The visitor's files: in two tabs, renamed and deleted, and as release 3 left them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { chooser, eventually, linkTo, PAGE, visits } from "./visit.mjs";

const visiting = visits();
const example = (name) => readFileSync(`../../examples/${name}`, "utf8");

/** A plain model of the store: each file's text by its name. */
class Model {
  files = { "gates/half-adder.dom": example("gates/half-adder.dom") };

  create(name, text) {
    let free = name;
    for (let number = 2; free in this.files; number++) free = name.replace(".", `-${number}.`);
    this.files[free] = text;
    return free;
  }

  adopt(name, text) {
    let free = name;
    for (let number = 2; (this.files[free] ?? text) !== text; number++) free = name.replace(".", `-${number}.`);
    this.files[free] = text;
    return free;
  }
}

visiting("a random walk in two tabs loses no text that a plain model keeps", async (first) => {
  const [model, choose] = [new Model(), chooser(5)];
  const tabs = [first, await first.newTab()];
  const type = async (tab, step) => {
    model.files[await tab.name()] += `;${step}`;
    await tab.type(`;${step}`);
  };
  const acts = {
    type,
    typeAgain: type,
    async new(tab) {
      await tab.choose("New", "Blank grid");
      await tab.expectOpen(model.create("grid.dom", ""));
    },
    async example(tab) {
      await tab.choose("Examples", "A race");
      await tab.expectOpen(model.adopt("race.dom", example("race.dom")));
    },
    async link(tab) {
      await tab.page.goto(linkTo(JSON.stringify([{ name: "grid.dom", text: "D||" }])));
      await tab.expectOpen(model.adopt("grid.dom", "D||"));
      await eventually(() => assert.equal(tab.page.url(), PAGE));
    },
    async rename(tab, step) {
      const old = await tab.name();
      await tab.rename(`v1.${step}`);
      await tab.expectOpen(`v1.${step}.dom`);
      model.files[`v1.${step}.dom`] = model.files[old];
      delete model.files[old];
    },
    async delete(tab) {
      if (Object.keys(model.files).length < 2) return;
      delete model.files[await tab.name()];
      await tab.choose("File", "Delete");
    },
    async join(tab) {
      await tab.switchTo(await tabs.find((other) => other !== tab).name());
    },
    async reload(tab, step) {
      const name = await tab.name();
      await type(tab, step);
      await tab.page.reload();
      await tab.expect("#headline", /\w/);
      await tab.expectOpen(name);
    },
    async close(tab) {
      await tab.page.close();
      tabs[tabs.indexOf(tab)] = await tab.newTab();
    },
  };
  const done = new Set();
  for (let step = 0; step < 70; step++) {
    const [tab, act] = [choose(...tabs), choose(...Object.keys(acts))];
    await tab.page.bringToFront();
    await acts[act](tab, step);
    done.add(act);
    await eventually(async () => {
      assert.deepEqual(await tabs[0].stored(), model.files, `after step ${step}, ${act}`);
      for (const other of tabs) {
        const listed = await other.page.locator("#files button").allTextContents();
        assert.deepEqual(listed.sort(), Object.keys(model.files).sort());
        const lastLine = await other.page.locator(".cm-line").last().textContent();
        assert.ok(lastLine.startsWith(model.files[await other.name()].split("\n").at(-1)), lastLine);
      }
    });
  }
  assert.equal(done.size, Object.keys(acts).length);
});

visiting("a tab that has missed a change keeps both texts, and says so", async (visit, page) => {
  await visit.open(["mine.dom", "D|"]);
  await page.evaluate(async () => {
    const opening = indexedDB.open("topple");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    // No other tab is told of this write, as none is by release 3.
    const table = opening.result.transaction("files", "readwrite").objectStore("files");
    table.put({ name: "mine.dom", text: "D|; theirs" }, "mine.dom");
  });
  await visit.type("; ours");
  await visit.expect("#notice", /Both texts are kept/);
  await eventually(async () => {
    const { "mine.dom": theirs, "mine-2.dom": ours } = await visit.stored();
    assert.deepEqual([theirs, ours], ["D|; theirs", "D|; ours"]);
  });
});

visiting("a long text that waits for a pause is not lost by a reload", async (visit, page) => {
  await visit.open(["long.cards", `stack 1\n${"# a comment that makes it long\n".repeat(70_000)}`]);
  await visit.type("# last");
  await page.reload();
  await visit.expect("#headline", /the stack is 1/);
  assert.ok((await visit.stored())["long.cards"].endsWith("long\n# last"));
});

visiting("a rename keeps the parts, and a deleted part names its users and comes back", async (visit) => {
  await visit.example("circuits/ripple-adder.dom");
  await visit.rename("mine/adder v1.2");
  await visit.expectOpen("mine/adder v1.2.dom");
  await visit.switchTo("circuits/full-adder.dom");
  await visit.rename("parts/fa");
  await visit.expectOpen("parts/fa.dom");
  assert.match((await visit.stored())["mine/adder v1.2.dom"], /@use fa \.\.\/parts\/fa\.dom\n/);
  await visit.choose("File", "Delete");
  await visit.expect("#notice", /a part of mine\/adder v1.2.dom/);
  await visit.switchTo("mine/adder v1.2.dom");
  await visit.press("Share");
  await visit.expect("#link-state", /lacks the missing parts\/fa.dom/);
  await visit.page.keyboard.press("Escape");
  await visit.page.locator("#offers button").click();
  await visit.expectOpen("parts/fa.dom");
  await visit.switchTo("mine/adder v1.2.dom");
  await visit.expect("#check", /Proved/);
});

visiting("a file that was emptied or deleted comes back after other work", async (visit, page) => {
  await visit.open(["one.dom", "D|"], ["two.dom", "D||"], ["three.dom", "D|||"]);
  await page.locator(".cm-content").press("Control+a");
  await page.keyboard.press("Backspace");
  for (const name of ["two.dom", "three.dom"]) {
    await visit.switchTo(name);
    await visit.choose("File", "Delete");
    await visit.expect("#notice", new RegExp(`${name} is deleted`));
  }
  await visit.choose("File", "Bring back two.dom");
  await visit.expectOpen("two.dom");
  await visit.rename(".dom");
  await visit.expect("#notice", /before its extension/);
  await visit.switchTo("one.dom");
  await page.locator(".cm-content").press("Control+z");
  await visit.expect("#headline", /^2 dominoes/);
});

visiting("a changed part is brought into the files that use it with one action", async (visit) => {
  await visit.open(["top.dom", "@use wire wire.dom\n@spec y = wire(a)\n"], ["wire.dom", "@in a\n@out y\n||||\n"]);
  await visit.press("Build a circuit");
  await visit.expect("#check", /Proved/);
  await visit.switchTo("wire.dom");
  await visit.page.locator(".cm-content").press("Control+End");
  await visit.page.keyboard.press("Backspace");
  await visit.page.keyboard.type("/\n     |||||||||||||||||||||");
  await visit.choose("Actions", "Build all stale files");
  await visit.expect("#notice", /Built again: top.dom/);
  await visit.switchTo("top.dom");
  await visit.expect("#check", /Proved/);
  await visit.offer(["top.dom", (await visit.stored())["top.dom"].replace("@spec", "; mine\n@spec")]);
  await visit.expectOpen("top-2.dom");
  await visit.expect("#check", /Proved/);
});

visiting("the files and the links of release 3 open, and all files are saved and loaded", async (visit, page) => {
  const { store, link, linked } = JSON.parse(readFileSync("../../tests/data/release-3/page.json", "utf8"));
  const fill = (entries) =>
    page.evaluate(async (entries) => {
      // Release 3 kept nothing in the tab's history.
      history.replaceState(null, "");
      const opening = indexedDB.open("topple");
      await new Promise((resolve) => opening.addEventListener("success", resolve));
      const writing = opening.result.transaction("files", "readwrite");
      writing.objectStore("files").clear();
      for (const [key, file] of entries) writing.objectStore("files").put(file, key);
      await new Promise((resolve) => writing.addEventListener("complete", resolve));
    }, entries);
  await fill(store);
  await page.reload();
  await visit.expect("#headline", /^unfinished: 2 moves.*3 disks/);
  await page.goto(`${PAGE}#${link}`);
  await visit.expect("#check", /Proved/);
  const files = [...store.slice(0, -1).map(([, file]) => file), ...linked];
  const expected = Object.fromEntries(files.map(({ name, text }) => [name, text]));
  assert.deepEqual(await visit.stored(), expected);

  const saved = await visit.download("Save all files");
  await fill([store[0]]);
  await page.reload();
  await visit.expectOpen("answer.txt");
  await visit.offer(["topple-files.json", saved]);
  await eventually(async () => assert.deepEqual(await visit.stored(), expected));
});

const KINDS = [
  ["proved.dom", "@in a b\n@out y\n@spec y = a | b\n|||/\n    ||||\n|||\\\n"],
  ["wrong.dom", "@table 0,1\n||-||\n"],
  ["plain.dom", "||||\n"],
  ["blank.dom", ""],
  ["illegal.hanoi", "disks 2\nA -> C\nA -> C\n"],
  ["answer.txt", "Move disk 1 from A to C\n"],
  ["stack.cards", "stack 1 2\nremove top\n"],
];

visiting(
  "after any switches between files, the page shows what a fresh one shows",
  async (visit, page) => {
    const shown = ({ page }) =>
      page.evaluate(() =>
        [
          [...document.querySelectorAll("#picture *, #headline, #problems *")]
            .filter((part) => !part.children.length && part.checkVisibility())
            .map((part) => part.textContent),
          document.querySelector("#puzzle").hidden,
          document.querySelector("#player[hidden]") ?? document.querySelector("#stage").toDataURL(),
          [...document.querySelectorAll("#player [aria-pressed=true], #player :disabled")].map(({ id }) => id),
        ].map(String),
      );
    await visit.open(...KINDS);
    const choose = chooser(3);
    for (let step = 0; step < 14; step++) {
      if (await page.locator("#stamp").isVisible()) {
        await page.locator("#stamps").selectOption("xor");
        await page.locator(choose("#select", "#erase", "#view")).click();
      }
      if (await page.locator("#end").isVisible()) await page.locator(choose("#end", "#in", "#step")).click();
      const [name] = choose(...KINDS);
      await visit.switchTo(name);
      const fresh = await visit.newTab();
      await fresh.switchTo(name);
      await eventually(async () => assert.deepEqual(await shown(visit), await shown(fresh), name));
      await fresh.page.close();
    }
  },
  { reducedMotion: "reduce" },
);
