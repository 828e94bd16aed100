// Starts the page.

import { element } from "../../player/src/page";
import { Actions } from "./actions";
import { compile } from "./core";
import { forgetLink, openLink, saveText } from "./exchange";
import { openExample, setUpMenus } from "./menus";
import { complain } from "./notice";
import { Shelf } from "./shelf";
import { Workbench } from "./workbench";

async function start(): Promise<void> {
  const shelf = new Shelf();
  const [module] = await Promise.all([compile(), shelf.load()]);
  const bench = new Workbench(module, shelf);
  const actions = new Actions(bench, shelf);
  bench.onReport = (report) => actions.showProblems(report);
  bench.onUpdate = (update) => {
    actions.follow(update);
    if (update.docChanged) forgetLink();
  };
  setUpMenus(bench, shelf, actions);

  addEventListener("keydown", (event) => {
    const hasControl = event.ctrlKey || event.metaKey;
    if (hasControl && event.key === ".") element("actions-menu", HTMLElement).showPopover();
    else if (hasControl && event.key === "s") saveText(bench);
    else if (event.shiftKey && event.altKey && event.code === "KeyF") actions.format().catch(complain);
    else return;
    event.preventDefault();
  });
  addEventListener("hashchange", () => openLink(bench, shelf).catch(complain));

  if (await openLink(bench, shelf).catch(complain)) return;
  const last = shelf.get(shelf.lastOpen);
  if (last) bench.open(last);
  else openExample(bench, shelf);
}

start().catch(complain);
